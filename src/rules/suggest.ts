// The rules that a workspace's history suggests, less those that a person or the assistant has judged.
import type { Span, Statement } from '../model.ts'
import { type Viewer, visibleByKey, visibleFacts } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, findEntry, standingEntries } from '../store/entries.ts'
import { factRules } from '../store/facts.ts'
import { latestCandidates } from '../store/rules.ts'
import { latestSessions } from '../store/sessions.ts'
import { settingsOf } from '../store/settings.ts'
import { sentencesOf, spanOfQuote, textOf } from '../text/sentences.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import {
  isSamePlace,
  type RankedRule,
  rankRules,
  restates,
  RULE_WEIGHTS,
  type Said,
  saysAgain,
  type Wording,
} from './rank.ts'
import { subjectOf } from './subject.ts'

const MOST = { candidates: 1500, fromModel: 50, sessions: 400, noteChars: 2000 }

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

/** What was dismissed here, and what is or was a standing note. */
function judgedIn(db: Db, workspace: string): Judged[] {
  const dismissed = [...settingsOf<Place>(db, 'dismissal').values()].flatMap(({ ref, ...span }) => {
    const entry = findEntry(db, ref)
    if (entry?.workspace !== workspace) return []
    return { ...judgedAs(textOf(withoutControlCodes(entry.text), span)), place: { ...span, key: entry.key } }
  })
  const kept = standingEntries(db)
    .filter((entry) => (entry.workspace ?? workspace) === workspace)
    .flatMap(({ text }) => sentencesOf(text.slice(0, MOST.noteChars)).map((span) => judgedAs(textOf(text, span))))
  return [...dismissed, ...kept]
}

const covers = (judged: Judged, said: Said): boolean =>
  (judged.place !== undefined && isSamePlace(judged.place, said)) || saysAgain(judged, said)

function foundByModel(db: Db, viewer: Viewer, workspace: string): Said[] {
  return visibleFacts(db, viewer, factRules(db, workspace, MOST.fromModel)).flatMap(({ source, fields }) => {
    const { key, time, session, text } = entriesByKey(db, [source])[0]!
    const span = spanOfQuote(withoutControlCodes(text), fields.quote)
    const [own, explained] = [subjectOf(fields.quote), subjectOf(fields.statement)]
    // "Don't do that again" needs its summary.
    const meaning = restates(own, explained) ? { subject: own } : { subject: explained, summary: fields.statement }
    return span
      ? { ...span, ...meaning, key, time, session: session!, text: fields.quote, odds: RULE_WEIGHTS.byModel }
      : []
  })
}

/** The best first. `worth` adds to the log odds of a sentence, as sharing a message's subject does. */
export function* suggestionsFor(db: Db, viewer: Viewer, worth?: (said: Said) => number): Generator<Suggestion> {
  const { workspace } = viewer
  if (workspace === undefined) return
  const said = [...foundByModel(db, viewer, workspace), ...latestCandidates(db, workspace, MOST.candidates)].sort(
    (a, b) => b.time - a.time,
  )
  const sessions = latestSessions(db, workspace, MOST.sessions).map(({ id }) => id)
  const judged = said.length > 0 ? judgedIn(db, workspace) : []
  const entries = new Map<number, Statement | undefined>()
  const quote = (sentence: Said): Quoted | undefined => {
    if (!entries.has(sentence.key)) entries.set(sentence.key, visibleByKey(db, viewer, [sentence.key])[0])
    const entry = entries.get(sentence.key)
    return entry && { ...sentence, entry }
  }
  for (const rule of rankRules(said, { sessions, worth, quote })) {
    if (!judged.some((judgement) => covers(judgement, rule.quoted))) yield rule
  }
}
