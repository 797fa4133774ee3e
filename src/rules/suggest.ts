// The rules that a workspace's history suggests, less those that a person or the assistant has judged.
import type { Span, Statement } from '../model.ts'
import { type Viewer, visibleByKey, visibleFacts } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, findEntry, standingEntries } from '../store/entries.ts'
import { factRules } from '../store/facts.ts'
import { markedKeys } from '../store/marked.ts'
import { latestCandidates } from '../store/rules.ts'
import { latestSessions } from '../store/sessions.ts'
import { settingsOf } from '../store/settings.ts'
import { sentencesOf, spanOfQuote, textOf } from '../text/sentences.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import { isUnsafe, typedIn } from './candidates.ts'
import {
  isSamePlace,
  type RankedRule,
  rankRules,
  restates,
  RULE_WEIGHTS,
  type Said,
  saysAgain,
  takesBack,
  type Wording,
} from './rank.ts'
import { subjectOf } from './subject.ts'

const MOST = { candidates: 1500, fromModel: 50, marked: 200, sessions: 400, noteChars: 2000 }

/** A sentence by its place, so that a dismissal holds no text that a forgetting would have to reach. */
export interface Place extends Span {
  ref: string
}

export interface Quoted extends Said {
  entry: Statement
}

export type Suggestion = RankedRule<Quoted>

interface Judged extends Wording {
  /** Of a dismissal. */
  place?: Span & { key: number }
}

const judgedAs = (text: string): Judged => ({ text, subject: subjectOf(text) })

const sentencesIn = (text: string): Wording[] =>
  sentencesOf(text.slice(0, MOST.noteChars)).map((span) => judgedAs(textOf(text, span)))

/** What was dismissed here, and what is or was a standing note. */
function judgedIn(db: Db, workspace: string, said: Said[]): Judged[] {
  const dismissed = [...settingsOf<Place>(db, 'dismissal').values()].flatMap(({ ref, ...span }) => {
    const entry = findEntry(db, ref)
    if (entry?.workspace !== workspace) return []
    const place = { ...span, key: entry.key }
    const summarised = said.filter((one) => one.summary && isSamePlace(place, one))
    return [{ ...judgedAs(textOf(withoutControlCodes(entry.text), span)), place }, ...summarised]
  })
  const kept = standingEntries(db)
    .filter((entry) => (entry.workspace ?? workspace) === workspace)
    .flatMap(({ text }) => sentencesIn(text))
  return [...dismissed, ...kept]
}

const covers = (judged: Judged, said: Said): boolean =>
  (judged.place !== undefined && isSamePlace(judged.place, said)) || saysAgain(judged, said)

/** A model's word does not excuse a paste or a danger. */
function foundByModel(db: Db, viewer: Viewer, workspace: string): Said[] {
  const today = new Date(viewer.now).toISOString().slice(0, 10)
  return visibleFacts(db, viewer, factRules(db, workspace, MOST.fromModel)).flatMap(({ source, fields }) => {
    const { quote, statement, until } = fields
    const { key, time, session, text: stored } = entriesByKey(db, [source])[0]!
    const text = withoutControlCodes(stored)
    const span = spanOfQuote(text, quote)
    if (!span || !typedIn(text)(span) || [quote, statement].some(isUnsafe) || (until ?? today) < today) return []
    const [own, explained] = [subjectOf(quote), subjectOf(statement)]
    // "Don't do that again" needs its summary.
    const meaning = restates(own, explained) ? { subject: own } : { subject: explained, summary: statement }
    return { ...span, ...meaning, key, time, session: session!, text: quote, odds: RULE_WEIGHTS.byModel }
  })
}

interface Pool {
  /** Newest first. */
  said: Said[]
  sessions: string[]
  isJudged: (said: Said) => boolean
  quote: (said: Said) => Quoted | undefined
}

function once<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>()
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key)!
}

function readPool(db: Db, viewer: Viewer, workspace: string): Pool {
  const said = [...foundByModel(db, viewer, workspace), ...latestCandidates(db, workspace, MOST.candidates)]
  const quote = once((one: Said) => {
    const [entry] = visibleByKey(db, viewer, [one.key])
    return entry && (!entry.withheld || textOf(entry.text, one) === one.text) ? { ...one, entry } : undefined
  })
  if (said.length === 0) return { said, sessions: [], isJudged: () => false, quote }
  // A mark on one wording of a rule is about the rule.
  const marked = new Set(markedKeys(db, { limit: MOST.marked }))
  const judged = [...judgedIn(db, workspace, said), ...said.filter((one) => marked.has(one.key) && !quote(one))]
  return {
    said: said.sort((a, b) => b.time - a.time),
    sessions: latestSessions(db, workspace, MOST.sessions).map(({ id }) => id),
    isJudged: once((one) => judged.some((judgement) => covers(judgement, one))),
    quote,
  }
}

/** A viewer lasts for one turn, whose blocks share what was read. */
const pools = new WeakMap<Viewer, Pool>()

function poolOf(db: Db, viewer: Viewer): Pool {
  if (!pools.has(viewer)) pools.set(viewer, readPool(db, viewer, viewer.workspace ?? ''))
  return pools.get(viewer)!
}

/** The best first. `worth` adds to the log odds of a sentence. */
export function suggestionsFor(db: Db, viewer: Viewer, worth?: (said: Said) => number): Suggestion[] {
  const { said, ...pool } = poolOf(db, viewer)
  return rankRules(said, { ...pool, worth })
}

/** The user's latest sentence that seems to take back a standing rule. */
export function reversalOf(db: Db, viewer: Viewer, { text, time }: Statement): Quoted | undefined {
  const { said, quote } = poolOf(db, viewer)
  const rules = sentencesIn(text)
  const reversals = said.values().filter((later) => later.time > time && rules.some((rule) => takesBack(later, rule)))
  return reversals.map(quote).find(Boolean)
}
