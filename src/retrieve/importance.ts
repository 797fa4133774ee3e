// What matters in a stretch of history, when there is no question to match: the band, a day's work, a digest.
import type { Statement } from '../model.ts'
import { isHollow, soundsDurable } from '../text/cues.ts'
import { estimateTokens } from '../text/estimate.ts'
import { fold } from '../text/fold.ts'
import { isSmallTalk } from '../text/words.ts'
import { outdatedSpans } from './corrections.ts'
import { excerptOf } from './excerpt.ts'
import { type Line, UNRANKED } from './pack.ts'

const LINE_TOKENS = 48
const CUE_CHARS = 400
/** Under this length, "Added." or "已改。" tells nothing that the request does not. */
const LEAST_REPLY_TOKENS = 4

/** From 0 to 100 for a message; notes that are meant to last go above that. */
function importanceOf({ source, text, note }: Statement): number {
  if (note) return note.importance + (note.durable ? 100 : 0)
  const durable = soundsDurable(fold(text.slice(0, CUE_CHARS)))
  if (source === 'assistant') return durable ? 45 : 35
  return (durable ? 80 : 55) - (text.length > CUE_CHARS ? 10 : 0)
}

export const tellsSomething = ({ source, text }: Statement): boolean =>
  source === 'assistant' ? !isHollow(text, true) && estimateTokens(text) >= LEAST_REPLY_TOKENS : !isHollow(text, false)

/** Of an assistant's messages between two of the user's, the last is the outcome and the others are commentary. */
function withoutCommentary(newestFirst: Statement[]): Statement[] {
  const laterSpeaker = new Map<string | null, string>()
  return newestFirst.filter(({ session, source }) => {
    if (source === 'note') return true
    const isCommentary = source === 'assistant' && laterSpeaker.get(session) === 'assistant'
    laterSpeaker.set(session, source)
    return !isCommentary
  })
}

/** The opening of an entry, without what is outdated in it. */
export function openingLine(entry: Statement, others: Statement[], tokens = LINE_TOKENS): Line {
  const without = outdatedSpans(entry, others)
  const excerpt = excerptOf(entry.text, { tokens, without })
  return { entry, excerpt: without.length > 0 && isSmallTalk(excerpt) ? '' : excerpt, why: UNRANKED }
}

/** By durability and importance; equals keep their order. */
export const byImportance = (entries: Statement[]): Statement[] =>
  entries
    .map((entry) => ({ entry, importance: importanceOf(entry) }))
    .sort((a, b) => b.importance - a.importance)
    .map(({ entry }) => entry)

/** Lines without chatter, the most important first. A bare question comes only with its answer. Takes entries newest first. */
export function* mostImportant(entries: Statement[], others = entries): Generator<Line> {
  const outline = withoutCommentary(entries)
  for (const entry of byImportance(outline).values().filter(tellsSomething)) {
    yield openingLine(entry, others)
    if (entry.source !== 'assistant') continue
    const asked = outline
      .slice(outline.indexOf(entry))
      .find(({ source, session }) => source === 'user' && session === entry.session)
    if (asked && !tellsSomething(asked) && !isSmallTalk(asked.text)) yield openingLine(asked, others)
  }
}
