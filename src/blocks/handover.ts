// What some sessions set out to do, how they ended and what they left open: for the band, for "what did we do
// yesterday?", and for "that thing from last time".
import { type Entry, type Period, type Statement, UNRANKED } from '../model.ts'
import { latestEntries, openingMessage, sharedNotes } from '../store/entries.ts'
import { lastRequests, wasWorkedOn } from '../store/exchanges.ts'
import { sessionsDuring } from '../store/sessions.ts'
import { isUninformative, refersToLastWork, soundsUnfinished } from '../text/cues.ts'
import { gistOf, isInconclusive } from '../text/excerpt.ts'
import { fold, templateOf } from '../text/fold.ts'
import { isSmallTalk } from '../text/words.ts'
import { type BlockContext, isFromWork, quotable } from './context.ts'
import { byImportance, isImportant, isLasting, withoutCommentary } from './importance.ts'
import { type Line, openingLine } from './lines.ts'

const MOST = {
  sessions: 300,
  read: 40,
  described: 8,
  said: 400,
  messages: 80,
  notes: 200,
  factsFirst: 4,
  earlierEndings: 2,
}
const TOKENS = { request: 30, lead: 14, ending: 80, earlierEnding: 50 }
/** This many sessions that open with one prompt, but for its numbers, and have no other, were started by a machine. */
const MACHINE_RUNS = 8

export const ALL_TIME: Period = { from: 0, to: Number.MAX_SAFE_INTEGER }

/** The sessions that were active in a period, the latest first. A machine's prompt stands once, with its count. */
export function sessionsIn(context: BlockContext, period: Period): { people: string[]; machines: Line[] } {
  const { db, viewer, session } = context
  const openings = sessionsDuring(db, viewer.workspace, period, MOST.sessions)
    .filter((id) => id !== session?.id || context.inContext.size === 0)
    .flatMap((id) => openingMessage(db, id) ?? [])
  const byPrompt = Map.groupBy(openings, ({ text }) => templateOf(text))
  // People open many sessions with the same "hi" or "continue", which sets no task.
  const areMany = (same: Entry[]): boolean => same.length >= MACHINE_RUNS && !isVague(same[0]!.text)
  const isUnattended = (opening: Entry): boolean => lastRequests(db, opening.session!, 2).length === 1
  const runs = [...byPrompt.values()]
    .filter(areMany)
    .map((same) => same.filter(isUnattended))
    .filter(areMany)
  const automatic = new Set(runs.flat())
  return {
    people: openings.filter((opening) => !automatic.has(opening)).map((opening) => opening.session!),
    machines: runs.flatMap((same) =>
      quotable(context, same)
        .slice(0, 1)
        .flatMap((entry) => [
          { ...gistLine(entry, TOKENS.request), times: same.length },
          ...accountOf(context, entry.session!, period).outline.filter((line) => line.entry.source === 'assistant'),
        ]),
    ),
  }
}

const isVague = (text: string): boolean => isSmallTalk(text) || refersToLastWork(fold(text.slice(0, 60)))

const gistLine = (entry: Statement, tokens: number): Line => ({
  entry,
  why: UNRANKED,
  excerpt: gistOf(entry.text, tokens, soundsUnfinished),
})

interface Account {
  /** What it set out to do, and how it ended. */
  outline: Line[]
  /** The exchanges before its last. */
  earlier: Line[]
}

function accountOf(context: BlockContext, session: string, period: Period): Account {
  const { db } = context
  const filter = { session, ...period, speechOnly: true }
  // In this order, or commentary would stand in for a closing reply that is withheld.
  const entries = quotable(context, withoutCommentary(latestEntries(db, filter, MOST.messages))).filter(
    ({ note }) => !note,
  )
  const isTask = ({ source, text }: Statement): boolean => source === 'user' && !isVague(text)
  const requestOf = (reply: Statement): Statement | undefined => entries.slice(entries.indexOf(reply)).find(isTask)
  const exchangeLines = (reply: Statement, tokens: number): Line[] => {
    const request = requestOf(reply)
    return [gistLine(reply, tokens), ...(request ? [gistLine(request, TOKENS.lead)] : [])]
  }

  const opening = openingMessage(db, session)
  const [first] = opening && opening.time >= period.from ? quotable(context, [opening]).filter(isTask) : []
  const start = first ?? entries.findLast(isTask)
  const replies = entries.filter(({ source }) => source === 'assistant')
  const [ending, ...endings] = replies.filter((reply) => isImportant(reply) && !isInconclusive(reply.text))
  // After the last reply of substance, a request was left open, or was answered with a mere "Done."
  const after = entries.slice(0, ending && entries.indexOf(ending))
  const done = replies.find(
    (reply) => after.includes(reply) && !isInconclusive(reply.text) && wasWorkedOn(db, reply.key),
  )
  const isSlight = (entry: Statement): boolean => isUninformative(entry.text, false) && !ending
  const requestLines = (request: Statement | undefined, tokens: number): Line[] =>
    request && !isSlight(request) ? [gistLine(request, tokens)] : []
  return {
    outline: [
      ...requestLines(start, TOKENS.request),
      ...(done ? [gistLine(done, TOKENS.lead)] : []),
      ...(ending ? exchangeLines(ending, TOKENS.ending) : []),
      ...requestLines(after.find(isTask), TOKENS.lead),
    ],
    earlier: endings.slice(0, MOST.earlierEndings).flatMap((reply) => exchangeLines(reply, TOKENS.earlierEnding)),
  }
}

/** Of the sessions in which something was done. */
const accountsOf = (context: BlockContext, sessions: string[], period: Period): IteratorObject<Account> =>
  sessions
    .values()
    .take(MOST.read)
    .map((session) => accountOf(context, session, period))
    .filter(({ outline }) => outline.length > 0)

/** In order of merit: what is meant to last, each session's outline, and then the rest as far as there is room. */
export function* handover(context: BlockContext, period: Period, rules: Line[] = []): Generator<Line> {
  const { db, viewer } = context
  const { people, machines } = sessionsIn(context, period)
  const accounts = [...accountsOf(context, people, period).take(MOST.described)]
  const attended = new Set<string | null>(people)
  const said = latestEntries(db, { workspace: viewer.workspace, source: 'user', ...period }, MOST.said)
  const notes = quotable(context, [
    ...latestEntries(db, { workspace: viewer.workspace, source: 'note', ...period }, MOST.notes),
    ...(viewer.workspace ? sharedNotes(db, period, MOST.notes) : []),
  ])
  const stated = [
    ...notes,
    ...quotable(
      context,
      said.filter(({ session }) => attended.has(session)),
    ),
  ]
  const isFact = (entry: Statement): boolean => !isFromWork(context, entry)
  const lasting = byImportance(stated.filter(isLasting)).filter(isFact)

  yield* lasting.slice(0, MOST.factsFirst).map((entry) => openingLine(entry))
  yield* rules
  yield* accounts.flatMap(({ outline }) => outline)
  yield* machines
  yield* lasting.slice(MOST.factsFirst).map((entry) => openingLine(entry))
  yield* accounts.flatMap(({ earlier }) => earlier)
  for (const [entry] of Map.groupBy(byImportance(stated.filter(isImportant)), ({ text }) => templateOf(text)).values())
    if (isFact(entry!)) yield openingLine(entry!)
}

/** The latest other session in which a person did real work. */
export function lastWork(context: BlockContext): Line[] {
  const others = sessionsIn(context, ALL_TIME).people.filter((id) => id !== context.session?.id)
  const [account] = accountsOf(context, others, ALL_TIME)
  return account ? [...account.outline, ...account.earlier] : []
}
