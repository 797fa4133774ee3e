// The hand-over that a session opens with.
import type { Block, Budget } from '../model/block.ts'
import { isStanding } from '../model/entry.ts'
import { concat } from '../model/lists.ts'
import { folderKeys } from '../store/folders.ts'
import { quoteInline } from '../text/defuse.ts'
import { Room } from '../text/room.ts'
import { blockOf, frame } from '../wording/frame.ts'
import { PHRASES } from '../wording/phrases.ts'
import { labelOf } from '../workspaces/labels.ts'
import { compose, type Composition } from './compose.ts'
import type { BlockContext } from './context.ts'
import type { LastSessions } from './handover.ts'
import { type Line, oldestFirst } from './lines.ts'
import { silent } from './pack.ts'

const bandBudget = ({ config, budget }: BlockContext): Budget =>
  budget ?? { tokens: config.bandTokens, chars: config.bootChars }

/** Once in a session; and once more if that had nothing to hand over, and the folder has been joined to another. */
export function isBandDue({ db, shown, viewer }: BlockContext): boolean {
  const given = shown.blocksOf('band')
  const wasEmpty = given.length === 1 && !given[0]!.hasLines
  return given.length === 0 || (wasEmpty && folderKeys(db, viewer.workspace ?? '').length > 1)
}

const remarksFor = ({ offer, locale }: BlockContext): string[] =>
  offer ? [PHRASES[locale.language].mayJoin(quoteInline(offer.label))] : []

export const bandComposition = (context: BlockContext): Composition => ({
  kind: 'band',
  budget: bandBudget(context),
  order: oldestFirst,
})

/** `first` are lines that must have room before any other. `spareTokens` are added for sessions that no model has read. */
export function bandBlock(
  context: BlockContext,
  { lines, hasUnread }: LastSessions,
  first: Line[] = [],
  spareTokens = 0,
): Block {
  const { viewer, shown } = context
  // Standing and pinned entries have a block of their own.
  const recent = lines.filter((line) => !isStanding(line.entry) && !shown.says(line))
  const { budget, ...composition } = bandComposition(context)
  // Lazily, since the band is full long before a busy day has been read.
  const band = compose(context, concat(first, recent), {
    ...composition,
    budget: { ...budget, tokens: budget.tokens + (hasUnread ? spareTokens : 0) },
    remarks: remarksFor(context),
  })
  return band.silence === 'no-match' && viewer.workspace ? nothingToHandOver(context, viewer.workspace) : band
}

/** A band that says that there is no earlier work, so that later turns do not look again. */
function nothingToHandOver(context: BlockContext, workspace: string): Block {
  const { language } = context.locale
  const label = quoteInline(labelOf(context, workspace))
  const text = frame('band', language, [PHRASES[language].noEarlierWork(label), ...remarksFor(context)])
  return new Room(bandBudget(context)).take(text) ? blockOf('band', text) : silent('band', 'over-budget')
}
