// What one session set out to do, how it ended and what it left open: in a model's words as far as one has read it,
// and for the rest in its own.
import { UNRANKED } from '../model/block.ts'
import type { Statement } from '../model/entry.ts'
import type { Fact } from '../model/fact.ts'
import { nextFew } from '../model/lists.ts'
import type { Period } from '../model/time.ts'
import { WEIGHTS } from '../search/weights.ts'
import { latestEntries, openingMessage } from '../store/entries.ts'
import { isQuestion, isUninformative, refersToLastWork, soundsUnfinished } from '../text/cues.ts'
import { quoteInline } from '../text/defuse.ts'
import { gistOf } from '../text/excerpt.ts'
import { isSmallTalk } from '../text/words.ts'
import { PHRASES } from '../wording/phrases.ts'
import { type BlockContext, quotable } from './context.ts'
import { lineOfFact } from './fact-lines.ts'
import { endingOf, isImportant, mayEnd } from './importance.ts'
import type { Line } from './lines.ts'

const MOST_MESSAGES = 120

export interface Account {
  /** Its hand-over, or what it set out to do and how it ended. */
  outline: Line[]
  /** The exchanges before its last that are not covered, newest first. They can be read once. */
  earlier: () => Generator<Line>
}

export const isVague = (text: string): boolean => isSmallTalk(text) || refersToLastWork(text.slice(0, 60))

export const gistLine = (entry: Statement, tokens: number): Line => ({
  entry,
  why: UNRANKED,
  excerpt: gistOf(entry.text, tokens, soundsUnfinished),
})

const isTask = ({ source, text }: Statement): boolean => source === 'user' && !isVague(text)

/** Whether it is a question of the user's, even a trivial one, whose answer would mislead beside an earlier request. */
const isAsking = ({ source, text }: Statement): boolean => source === 'user' && isQuestion(text.slice(0, 200))

function inOwnWords(context: BlockContext, session: string, period: Period): Account {
  const { db } = context
  const { tokens } = WEIGHTS.band
  const speech = latestEntries(db, { session, ...period, speechOnly: true, withoutCommentary: true }, MOST_MESSAGES)
  const entries = quotable(context, speech).filter(({ note }) => !note)
  const requestOf = (reply: Statement): Statement | undefined =>
    entries.slice(entries.indexOf(reply)).find((entry) => isTask(entry) || isAsking(entry))
  const exchangeLines = (reply: Statement | undefined, length: number): Line[] => {
    const request = reply && requestOf(reply)
    return [...(reply ? [gistLine(reply, length)] : []), ...(request ? [gistLine(request, tokens.request)] : [])]
  }

  const opening = openingMessage(db, session)
  const [first] = opening && opening.time >= period.from ? quotable(context, [opening]).filter(isTask) : []
  const start = first ?? entries.findLast(isTask)
  const endings = entries.values().filter((entry) => isImportant(entry) && mayEnd(entry))
  const [ending] = nextFew(endings, 1)
  const last = endingOf(entries)
  const unanswered = entries.slice(0, last && entries.indexOf(last)).find(isTask)
  const isSlight = (request: Statement): boolean => isUninformative(request.text, false) && !ending
  const requestLines = (request: Statement | undefined): Line[] =>
    request && !isSlight(request) ? [gistLine(request, tokens.request)] : []
  return {
    outline: [
      ...(last === ending ? [] : exchangeLines(last, tokens.ending)),
      ...exchangeLines(ending, tokens.ending),
      ...requestLines(start),
      ...requestLines(unanswered),
    ],
    *earlier() {
      for (const reply of endings.take(WEIGHTS.band.earlierEndings)) yield* exchangeLines(reply, tokens.earlierEnding)
    },
  }
}

/** Only here does it say what was left open: by the time that a session is no longer among the last, that is stale. */
function handoverLine(context: BlockContext, handover: Fact): Line | undefined {
  const line = lineOfFact(context, handover)
  const { open } = handover.fields
  return line && open
    ? { ...line, excerpt: PHRASES[context.locale.language].leftOpen(line.excerpt, quoteInline(open)) }
    : line
}

export function accountOf(context: BlockContext, session: string, period: Period): Account {
  const { db, facts } = context
  const handover = facts.handoverOf(session)
  // It covers the whole session, and so is no account of a part.
  const isWithin = handover && handover.time < period.to && (openingMessage(db, session)?.time ?? 0) >= period.from
  const summary = isWithin ? handoverLine(context, handover) : undefined
  if (!summary) return inOwnWords(context, session, period)

  const { from: readFrom, to: readTo } = facts.coverOf(session)!
  const after = inOwnWords(context, session, { ...period, from: readTo })
  const before = readFrom > period.from ? inOwnWords(context, session, { ...period, to: readFrom }).outline : []
  return { earlier: after.earlier, outline: [...after.outline, summary, ...before] }
}
