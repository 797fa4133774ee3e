// The work of some sessions: for the band, for "what did we do yesterday?", and for "that thing from last time".
import type { Statement } from '../model/entry.ts'
import { nextFew, uniqueBy } from '../model/lists.ts'
import { ALL_TIME, HOUR_MS, type Period } from '../model/time.ts'
import { WEIGHTS } from '../search/weights.ts'
import { entriesByKey, latestEntries, openingMessage } from '../store/entries.ts'
import { lastRequests, soleRequests } from '../store/exchanges.ts'
import { withNotesForAll } from '../store/filter.ts'
import { sessionsDuring } from '../store/sessions.ts'
import { templateOf } from '../text/fold.ts'
import { type Account, accountOf, gistLine, isVague } from './accounts.ts'
import { type BlockContext, isFromWork, quotable, wasRead } from './context.ts'
import { byImportance, isImportant, isLasting } from './importance.ts'
import { type Line, openingLine } from './lines.ts'

const MOST = { sessions: 300, read: 40, described: 8, said: 400, notes: 200, factsFirst: 4, ownRequests: 5 }
/** This many sessions that open with one prompt, but for its numbers, and have no other, were started by a machine. */
const MACHINE_RUNS = 8
const PROMPT_CHARS = 300

/** The sessions that were active in a period, the latest first. A machine's prompt stands once, with its count. */
function sessionsIn(context: BlockContext, period: Period): { people: string[]; machines: Line[] } {
  const { db, viewer, session } = context
  const active = sessionsDuring(db, viewer.workspace, period, MOST.sessions).filter(
    (id) => id !== session?.id || context.inContext.size === 0,
  )
  const requests = soleRequests(db, active, PROMPT_CHARS)
  const unattended = requests.filter(({ text }) => text !== null)
  // People open many sessions with the same "hi" or "continue", which sets no task.
  const runs = [...Map.groupBy(unattended, ({ text }) => templateOf(text!)).values()].filter(
    (same) => same.length >= MACHINE_RUNS && !isVague(same[0]!.text!),
  )
  function linesOfRuns(same: typeof requests): Line[] {
    const [entry] = same.values().flatMap((run) => quotable(context, [openingMessage(db, run.session)!]))
    if (!entry) return []
    const ending = accountOf(context, entry.session!, period).outline.filter(
      (line) => line.entry.source === 'assistant',
    )
    return [{ ...gistLine(entry, WEIGHTS.band.tokens.request), times: same.length }, ...ending]
  }
  const automatic = new Set(runs.flat())
  return {
    people: requests.filter((request) => !automatic.has(request)).map((request) => request.session),
    machines: runs.flatMap(linesOfRuns),
  }
}

/** Of the sessions in which something was done. */
const accountsOf = (context: BlockContext, sessions: string[], period: Period): IteratorObject<Account> =>
  sessions
    .values()
    .take(MOST.read)
    .map((session) => accountOf(context, session, period))
    .filter(({ outline }) => outline.length > 0)

function notesOf(context: BlockContext, period: Period): Statement[] {
  const { db, viewer } = context
  const filters = withNotesForAll({ workspace: viewer.workspace, source: 'note', ...period })
  return quotable(
    context,
    filters.flatMap((filter) => latestEntries(db, filter, MOST.notes)),
  )
}

/** What the user said in these sessions that no hand-over covers, newest first. */
function unreadSpeech(context: BlockContext, sessions: string[], period: Period): Statement[] {
  const { db, viewer } = context
  const wanted = new Set<string | null>(sessions)
  const said = latestEntries(db, { workspace: viewer.workspace, source: 'user', ...period }, MOST.said)
  return quotable(
    context,
    said.filter((entry) => wanted.has(entry.session) && !wasRead(context, entry)),
  )
}

/** In order of merit: what is meant to last, each session's outline, and then the rest as far as there is room. */
function* linesOf(context: BlockContext, accounts: Account[], machines: Line[], stated: Statement[]): Generator<Line> {
  const isFact = (entry: Statement): boolean => !isFromWork(context, entry)
  const lasting = byImportance(stated.filter(isLasting)).values().filter(isFact)
  yield* nextFew(lasting, MOST.factsFirst).map((entry) => openingLine(entry))
  yield* accounts.flatMap(({ outline }) => outline)
  yield* machines
  for (const entry of lasting) yield openingLine(entry)
  for (const { earlier } of accounts.slice(0, WEIGHTS.band.lastSessions)) yield* earlier()
  for (const entry of uniqueBy(byImportance(stated.filter(isImportant)), ({ text }) => templateOf(text)))
    if (isFact(entry)) yield openingLine(entry)
}

export function workDuring(context: BlockContext, period: Period): Generator<Line> {
  const { people, machines } = sessionsIn(context, period)
  const accounts = [...accountsOf(context, people, period).take(MOST.described)]
  return linesOf(context, accounts, machines, [...notesOf(context, period), ...unreadSpeech(context, people, period)])
}

/** Whether the asking session has done work of its own, which is then what "last time" means. */
export function hasOwnWork({ db, session, inContext }: BlockContext): boolean {
  const requests = session && inContext.size > 0 ? entriesByKey(db, lastRequests(db, session.id, MOST.ownRequests)) : []
  return requests.some(({ text }) => !isVague(text))
}

export interface LastSessions {
  lines: Generator<Line>
  /** Ids of the latest few hand-overs among them, which the band has room for. */
  handovers: Set<string>
  hasUnread: boolean
}

/** Every session of the last `bandHours`, and the last few however old they are. */
export function lastSessions(context: BlockContext): LastSessions {
  const { db, viewer, session, config } = context
  const since = viewer.now - config.bandHours * HOUR_MS
  // What other sessions have done beside this one is not its past.
  const past = hasOwnWork(context) ? { from: 0, to: openingMessage(db, session!.id)!.time } : ALL_TIME
  const recent = { ...past, from: since }
  const { people, machines } = sessionsIn(context, past)
  const active = new Set(sessionsDuring(db, viewer.workspace, recent, MOST.sessions))
  const count = Math.max(WEIGHTS.band.lastSessions, people.filter((id) => active.has(id)).length)
  const accounts = [...accountsOf(context, people, past).take(Math.min(count, MOST.described))]
  const outlines = accounts.flatMap(({ outline }) => outline)
  const hasUnread = outlines.some(({ why }) => !why.fact)

  function* lines(): Generator<Line> {
    const stated = [...notesOf(context, { ...ALL_TIME, from: since }), ...unreadSpeech(context, people, recent)]
    const runs = machines.filter(({ entry }) => active.has(entry.session!) || accounts.length === 0)
    yield* linesOf(context, accounts, runs, stated)
    if (!hasUnread) return
    // With no model to pick out the rules, the user's own words are the likeliest to have them.
    for (const entry of byImportance(unreadSpeech(context, people, past)))
      if (isImportant(entry)) yield gistLine(entry, WEIGHTS.band.tokens.request)
  }
  const latest = accounts.slice(0, WEIGHTS.band.lastSessions).flatMap(({ outline }) => outline)
  return { lines: lines(), handovers: new Set(latest.flatMap(({ why }) => why.fact ?? [])), hasUnread }
}

/** The latest other session in which a person did real work. */
export function lastWork(context: BlockContext): Line[] {
  const others = sessionsIn(context, ALL_TIME).people.filter((id) => id !== context.session?.id)
  const [account] = accountsOf(context, others, ALL_TIME)
  return account ? [...account.outline, ...account.earlier()] : []
}
