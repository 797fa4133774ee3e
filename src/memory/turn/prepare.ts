// Decides which blocks a step gets. It keeps no state: what was given before is read from the model's context.
import { REFILL_TOKENS } from '../../config.ts'
import * as inputs from '../../inputs.ts'
import type { Block } from '../../model.ts'
import { byImportance, openingLine } from '../../retrieve/importance.ts'
import { blockOf, oldestFirst, pack } from '../../retrieve/pack.ts'
import { matchingRules } from '../../retrieve/reminders.ts'
import { QUESTION_CHARS } from '../../retrieve/understand.ts'
import { keyOfId } from '../../store/entries.ts'
import { refOf } from '../../store/ids.ts'
import { compactedEntries } from '../../store/sessions.ts'
import { quoteInline } from '../../text/defuse.ts'
import { bothEnds } from '../../text/fold.ts'
import { isSmallTalk } from '../../text/words.ts'
import { frame, hasBlock } from '../../wording/frame.ts'
import type { Core } from '../core.ts'
import { rules } from '../preferences.ts'
import { statementsOf } from '../read/present.ts'
import { NO_DIRECTORY, pathOf } from '../workspace.ts'
import { deriveNow } from '../write/derive.ts'
import { bandBlock } from './band.ts'
import { recallBlock } from './recall.ts'
import { isNew, mayInject, type Situation, voiceOf } from './situation.ts'
import { standingBlock } from './standing.ts'

const REFILL = { messages: 200, lineTokens: 200 }

/** The opening request and what sounds lasting come first, then the rest from the newest back. */
function refillBlock(core: Core, compaction: string, situation: Situation): Block {
  const keys = compactedEntries(core.db, compaction).flatMap(({ key, source }) => (source === 'user' ? [key] : []))
  const entries = statementsOf(core, [...keys.slice(-1), ...keys.slice(0, REFILL.messages)]).filter(
    (entry) => mayInject(entry, situation) && !isSmallTalk(entry.text),
  )
  const lines = [...entries.slice(0, 1), ...byImportance(entries)]
    .values()
    .map((entry) => openingLine(entry, entries, REFILL.lineTokens))
    .filter((line) => isNew(line, situation))
  const { voice } = situation
  return pack(lines, {
    kind: 'refill',
    id: refOf(compaction),
    budget: { tokens: REFILL_TOKENS },
    voice,
    order: oldestFirst,
  })
}

function reminderBlocks(core: Core, message: string, { voice: { language }, shown }: Situation): Block[] {
  return matchingRules(
    rules(core, language).filter(({ id }) => !hasBlock(shown, 'reminder', id)),
    message,
  ).map(({ id, text }) => blockOf('reminder', frame('reminder', language, [quoteInline(text)], id)))
}

export async function prepareTurn(core: Core, input: unknown): Promise<Block[]> {
  const { session, question, previous, context, ...clock } = inputs.parse(inputs.turn, input)
  deriveNow(core, 1)
  const masked = (text?: string): string | undefined =>
    text && core.masker.mask(bothEnds(text, 2 * QUESTION_CHARS), session.id)
  const message = masked(question)
  const situation: Situation = {
    voice: voiceOf(core, clock, message ?? previous),
    workspace: pathOf(core.db, session.workspace ?? NO_DIRECTORY),
    session,
    inContext: new Set(context.messageIds.flatMap((id) => keyOfId(core.db, id) ?? [])),
    shown: context.shown,
  }

  const blocks: Block[] = []
  const add = (block: Block): void => {
    blocks.push(block)
    situation.shown += `\n${block.text}`
  }
  if (!hasBlock(context.shown, 'standing')) add(standingBlock(core, situation))
  if (context.compaction && !hasBlock(context.shown, 'refill', refOf(context.compaction))) {
    add(refillBlock(core, context.compaction, situation))
  }
  if (!hasBlock(context.shown, 'band')) add(bandBlock(core, situation))
  if (message) {
    const { nearMisses: _, ...recall } = await recallBlock(core, message, masked(previous), situation)
    add(recall)
    blocks.push(...reminderBlocks(core, message, situation))
  }
  return blocks
}
