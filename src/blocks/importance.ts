// What matters in a stretch of history, when there is no question to match: the band, a day's work, a digest.
import type { Statement } from '../model/entry.ts'
import { isUninformative, soundsDurable } from '../text/cues.ts'
import { estimateTokens } from '../text/estimate.ts'
import { isInconclusive } from '../text/excerpt.ts'
import { isSmallTalk } from '../text/words.ts'

const OPENING_CHARS = 400
/** Under this length, "Added." or "已改。" tells nothing that the request does not. */
const LEAST_REPLY_TOKENS = 4
const IMPORTANCE = {
  user: { plain: 55, durable: 80, long: -10 },
  assistant: { plain: 35, durable: 45, long: 0 },
  /** A question often states something in passing. */
  question: -20,
  uninformative: -40,
  /** What a message needs to be worth tokens that nobody asked for. */
  least: 30,
}

/** From 0 to 100 for a message; notes that are meant to last go above that. */
function importanceOf({ source, text, note }: Statement): number {
  if (note) return note.importance + (note.durable ? 100 : 0)
  const isReply = source === 'assistant'
  const { plain, durable, long } = IMPORTANCE[isReply ? 'assistant' : 'user']
  if (isSmallTalk(text)) return plain + IMPORTANCE.uninformative
  const isSlight = isUninformative(text, isReply) || (isReply && estimateTokens(text) < LEAST_REPLY_TOKENS)
  const slight = isReply ? IMPORTANCE.uninformative : IMPORTANCE.question
  const base = soundsDurable(text.slice(0, OPENING_CHARS)) ? durable : plain
  return base + (text.length > OPENING_CHARS ? long : 0) + (isSlight ? slight : 0)
}

export const isImportant = (entry: Statement): boolean => entry.note !== null || importanceOf(entry) >= IMPORTANCE.least

/** A note, or a short message that asks to be kept or lays down a rule. */
export const isLasting = (entry: Statement): boolean =>
  entry.note !== null ||
  (soundsDurable(entry.text.slice(0, OPENING_CHARS)) && importanceOf(entry) >= IMPORTANCE.user.durable)

export const mayEnd = ({ source, text }: Statement): boolean => source === 'assistant' && !isInconclusive(text)

/** The last reply, however short, unless it and the message before it are mere courtesies. Takes speech newest first. */
export function endingOf(newestFirst: Statement[]): Statement | undefined {
  return newestFirst.find(
    (entry, at) => mayEnd(entry) && (!isSmallTalk(entry.text) || !isSmallTalk(newestFirst[at + 1]?.text ?? '')),
  )
}

/** Equals keep their order. */
export const byImportance = (entries: Statement[]): Statement[] =>
  entries
    .map((entry) => ({ entry, importance: importanceOf(entry) }))
    .sort((a, b) => b.importance - a.importance)
    .map(({ entry }) => entry)
