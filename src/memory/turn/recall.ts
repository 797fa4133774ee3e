// Automatic recall: understand the message, get an offer of lines for what it asks, and pack them.
import { RECALL_DEADLINE_MS } from '../../config.ts'
import * as inputs from '../../inputs.ts'
import type { Block } from '../../model.ts'
import { itemOf, linesThatFit, newestFirst, pack, silent } from '../../retrieve/pack.ts'
import { type Question, understand } from '../../retrieve/understand.ts'
import { latestEntries } from '../../store/entries.ts'
import type { Recall } from '../../views.ts'
import type { Core } from '../core.ts'
import { thesaurusOf } from '../preferences.ts'
import { lastWork, periodWork } from './past-work.ts'
import { isNew, previewSituation, type Situation } from './situation.ts'
import { type Offer, offerOnTopic } from './topic.ts'

const FOLLOW_UP_MS = 10 * 60_000
const NEAR_MISSES = 5
/** The part of recall's deadline that the question's embedding may take. */
const EMBEDDING_MS = 0.6 * RECALL_DEADLINE_MS

async function offerFor(core: Core, message: string, question: Question, situation: Situation): Promise<Offer> {
  switch (question.intent) {
    case 'small-talk':
      return { lines: [], confidence: 0, silence: 'small-talk' }
    case 'period':
      return { lines: periodWork(core, question.periods, situation), confidence: 1 }
    case 'last-work':
      return { lines: lastWork(core, situation), confidence: 1 }
    case 'topic': {
      const { session, workspace } = situation
      const sense = await core.meaning?.senseOf(message, session ?? { workspace }, EMBEDDING_MS)
      return offerOnTopic(core, question, situation, sense)
    }
  }
}

function packOffer({ config }: Core, { lines, silence }: Offer, situation: Situation): Block {
  if (silence) return silent('recall', silence)
  const { voice, budget = { tokens: config.recallTokens, chars: config.recallChars } } = situation
  const packing = { kind: 'recall', budget, voice, order: newestFirst } as const
  // Lines that were shown before still take their room, or a repeated question would draw ever weaker ones.
  const { taken, refused } = linesThatFit(lines, packing)
  if (taken.length === 0) return silent('recall', refused > 0 ? 'over-budget' : 'no-match')
  const fresh = taken.filter((line) => isNew(line, situation))
  return fresh.length > 0 ? pack(fresh, packing) : silent('recall', 'already-shown')
}

export async function recallBlock(
  core: Core,
  message: string,
  previous: string | undefined,
  situation: Situation,
): Promise<Recall> {
  const question = understand(message, { ...situation.voice, previous, thesaurus: thesaurusOf(core) })
  const offer = await offerFor(core, message, question, situation)
  const block = packOffer(core, offer, situation)
  const missed = offer.candidates?.filter(({ entry }) => !block.items.some(({ id }) => id === entry.id))
  return { ...block, confidence: offer.confidence, nearMisses: missed?.take(NEAR_MISSES).map(itemOf).toArray() ?? [] }
}

/** Outside a session, a follow-up leans on what the user has just said in the workspace. */
function justSaid({ db }: Core, { workspace, voice }: Situation): string | undefined {
  return latestEntries(db, { workspace, source: 'user', from: voice.now - FOLLOW_UP_MS, to: voice.now }, 1)[0]?.text
}

export function recall(core: Core, question: string, options?: unknown): Promise<Recall> {
  const message = inputs.parse(inputs.question, { question }).question
  const situation = previewSituation(core, options, message)
  return recallBlock(core, message, justSaid(core, situation), situation)
}
