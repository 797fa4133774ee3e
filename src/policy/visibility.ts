// The one way out. Whether text may be shown is decided here, for every block, title, digest and tool result.
import { type Act, type Reached, WITHHOLDING_MARKS } from '../model/act.ts'
import {
  type Bar,
  type Entry,
  holdsIn,
  isReplaced,
  type Later,
  OBJECTION,
  type Origin,
  ownLapseOf,
  type Span,
  type Statement,
} from '../model/entry.ts'
import { correctionsOf, rivalsOf } from '../store/corrections.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, findEntry, openingMessage, titleSources } from '../store/entries.ts'
import { guessesOn } from '../store/guesses.ts'
import type { Session } from '../store/sessions.ts'
import { overlaps } from '../text/sentences.ts'
import { passagesShown } from '../text/spans.ts'
import { lineageOf } from './restrictions.ts'
import { Withholding } from './withholding.ts'

export interface Viewer {
  /** The user sees everything. The model asks with its `tool`, and is given a `block` unasked. */
  audience: 'user' | 'tool' | 'block'
  /** The normalised path that it looks from; undefined for no workspace in particular. */
  workspace?: string
  /** Where in that it looks from. */
  here?: Origin
  now: number
  /** A remedy is the one block that is made from tool entries. */
  seesCalls?: boolean
  /** For a fork: in each of its ancestors, the time after which that went its own way. */
  forkedAt?: Map<string | null, number>
  /** For a preview: keys of the notes whose corrections are taken to be gone. */
  erased?: number[]
}

export const viewerOf = (forModel: boolean, workspace?: string): Viewer => ({
  audience: forModel ? 'tool' : 'user',
  workspace,
  now: Date.now(),
})

/** The marks that keep text from a viewer, whether they are on a whole entry or on a passage. */
const KEPT_FROM: Record<Viewer['audience'], Act['mark'][]> = {
  user: [],
  tool: ['neverInject'],
  block: [...WITHHOLDING_MARKS],
}

export const isPutAway = (entry: Pick<Entry, Act['mark']>): boolean => WITHHOLDING_MARKS.some((mark) => entry[mark])

/** The ticked ones that touch these spans, or all the ticked ones if none are given. */
export const withheldAmong = (reached: Reached[], spans?: Span[]): Reached[] =>
  reached.filter((reach) => reach.ticked && (spans?.some((span) => overlaps(span, reach)) ?? true))

/** What keeps these spans of an entry from the model, or any part of it if none are given. */
export function marksOn(entry: Statement, spans?: Span[]): Set<Act['mark']> {
  const reached = withheldAmong(entry.reached, spans)
  return new Set([...WITHHOLDING_MARKS.filter((mark) => entry[mark]), ...reached.map(({ mark }) => mark)])
}

/** When all of an entry was hidden; or else the passages that are. */
export const hiddenIn = ({ neverInject, markedAt: { neverInject: time = 0 }, reached }: Statement): number | Span[] =>
  neverInject
    ? time
    : withheldAmong(reached).flatMap(({ mark, start, end }) => (mark === 'neverInject' ? { start, end } : []))

/** Like `marksOn`, for what a line quotes of it. */
export const marksOnLine = (entry: Statement, line: string): Set<Act['mark']> =>
  marksOn(entry, entry.reached.length > 0 ? passagesShown(entry, line) : [])

/** Whether the viewer may know that an entry exists. */
export const mayKnowOf = ({ neverInject }: Pick<Entry, 'neverInject'>, { audience }: Viewer): boolean =>
  !(neverInject && KEPT_FROM[audience].includes('neverInject'))

const lapseOf = (entry: Statement, now: number): Bar | undefined =>
  ownLapseOf(entry.retracted, entry.note?.expiresAt, now) ?? (isReplaced(entry) ? 'replaced' : undefined)

/** Only a deliberate act or an expiry withholds text; no guess does. */
export function barOn(entry: Statement, viewer: Viewer): Bar | undefined {
  const { audience, workspace, now } = viewer
  if (!mayKnowOf(entry, viewer)) return 'hidden'
  if (audience === 'block') {
    if (workspace !== undefined && !holdsIn(entry, workspace)) return 'elsewhere'
    if (entry.source === 'tool' && !viewer.seesCalls) return 'tool'
    if (!entry.note && entry.time > (viewer.forkedAt?.get(entry.session) ?? Infinity)) return 'left behind'
  }
  // What has expired or been replaced is outdated too.
  const lapse = KEPT_FROM[audience].includes('retracted') ? lapseOf(entry, now) : undefined
  return lapse ?? (entry.withheld === 'all' ? 'withheld' : undefined)
}

export const maySee = (entry: Statement, viewer: Viewer): boolean => barOn(entry, viewer) === undefined

export const isWhollyShown = (entry: Statement, viewer: Viewer): boolean => maySee(entry, viewer) && !entry.withheld

/** Whether it still holds, though it may be hidden. */
export const holds = (entry: Statement, now: number): boolean => lapseOf(entry, now) === undefined

/** Each entry with the corrections in force on it, and without the passages that are withheld, whether it may be seen or not. */
export function withCorrections(db: Db, viewer: Viewer, entries: Entry[]): Statement[] {
  if (entries.length === 0) return []
  const withholding = new Withholding(db, viewer.now)
  const { now, erased } = viewer
  const corrections = correctionsOf(
    db,
    entries.map(({ ref }) => ref),
    now,
    erased,
  )
  // "Still true" answers every guess.
  const guesses = guessesOn(
    db,
    entries.flatMap(({ key, reinstated }) => (reinstated ? [] : key)),
    now,
  )
  const reached = withholding.reachedIn(entries)
  return entries.map((entry) => {
    const reaches = (later: Later): boolean => holdsIn(later, entry.workspace ?? viewer.workspace)
    // A hidden note still replaces, but a hidden guess is none.
    const guessed = guesses.get(entry.key)?.filter((guess) => reaches(guess) && mayKnowOf(guess, viewer)) ?? []
    const { own = [], elsewhere = [] } = Object.groupBy(corrections.get(entry.ref) ?? [], (later) =>
      reaches(later) ? 'own' : 'elsewhere',
    )
    // What holds everywhere is corrected only where the note holds. The user, and a look across workspaces, meet every act.
    const counts = ({ act }: Reached): boolean =>
      viewer.audience === 'user' || viewer.workspace === undefined || !elsewhere.some((one) => one.act === act)
    const mayHaveRival = !!entry.note?.replaces && !entry.retracted && !isReplaced({ corrections: own })
    const statement = {
      ...entry,
      corrections: mayHaveRival ? [...rivalsOf(db, entry, now, erased).filter(reaches), ...own] : own,
      guesses: guessed.filter(({ value }) => value !== OBJECTION),
      objections: guessed.filter(({ value }) => value === OBJECTION),
      reached: reached.get(entry.key)?.filter(counts) ?? [],
    }
    return viewer.audience === 'user' ? statement : withholding.applyTo(statement, KEPT_FROM[viewer.audience])
  })
}

/** Those that may be seen, in the order given. */
export const visibleTo = (db: Db, viewer: Viewer, entries: Entry[]): Statement[] =>
  withCorrections(db, viewer, entries).filter((entry) => maySee(entry, viewer))

export const visibleByKey = (db: Db, viewer: Viewer, keys: number[]): Statement[] =>
  visibleTo(db, viewer, entriesByKey(db, keys))

/** The same, and those whose only bar is a replacement: its note may share no word with a query, and is found by them. */
export const findableByKey = (db: Db, viewer: Viewer, keys: number[]): Statement[] =>
  withCorrections(db, viewer, entriesByKey(db, keys)).filter((entry) => maySee({ ...entry, corrections: [] }, viewer))

/** The notes that replace an entry, then those that replace them, and so on, whether they may be seen or not. */
function* replacementsOf(db: Db, viewer: Viewer, entry: Statement): Generator<Statement> {
  const found = new Map([[entry.key, entry]])
  for (const { corrections } of found.values()) {
    const keys = corrections.flatMap(({ key, whole }) => (whole && !found.has(key) ? key : []))
    for (const note of withCorrections(db, viewer, entriesByKey(db, keys))) {
      found.set(note.key, note)
      yield note
    }
  }
}

/** Of an entry that is replaced, the version that holds now, if it may be seen. */
export const latestVersionOf = (db: Db, viewer: Viewer, entry: Statement): Statement | undefined =>
  replacementsOf(db, viewer, entry).find((note) => !isReplaced(note) && maySee(note, viewer))

/** The entry if it may be seen, or else the note that has taken its place, if that may. */
export const currentOf = (db: Db, viewer: Viewer, entry: Statement | undefined): Statement | undefined =>
  !entry || maySee(entry, viewer) ? entry : latestVersionOf(db, viewer, entry)

/** Gives a message if the viewer may see all of it, and reads each only once. */
export function wholeEntries(db: Db, viewer: Viewer): (keys: number[]) => (Statement | undefined)[] {
  const known = new Map<number, Statement | undefined>()
  return (keys) => {
    const unread = [...new Set(keys)].filter((key) => !known.has(key))
    for (const key of unread) known.set(key, undefined)
    for (const entry of unread.length > 0 ? withCorrections(db, viewer, entriesByKey(db, unread)) : [])
      if (isWhollyShown(entry, viewer)) known.set(entry.key, entry)
    return keys.map((key) => known.get(key))
  }
}

/** A title is made from a session's conversation, and a fork inherits it. */
export function visibleTitle(db: Db, viewer: Viewer, session: Session): string | null {
  if (session.title === null || viewer.audience === 'user') return session.title
  const withholding = new Withholding(db, viewer.now)
  if (withholding.hasHiddenPhrase(session.title)) return null
  // The opening also stands for what has not been checked against the lists yet.
  const sources = lineageOf(db, session).flatMap(({ id }) =>
    [openingMessage(db, id) ?? [], titleSources(db, id, withholding.hasPhrases ? 'all' : 'marked')].flat(),
  )
  const reader: Viewer = { audience: viewer.audience, now: viewer.now, seesCalls: true }
  // Judged as messages, since a note's expiry is no reason to withhold a title.
  const isWhole = withCorrections(db, reader, sources).every((entry) => isWhollyShown({ ...entry, note: null }, reader))
  return isWhole ? session.title : null
}

/** The same moment and place, as a block in that workspace would have them. */
export const asBlockIn = (viewer: Viewer, workspace: string): Viewer => ({ ...viewer, audience: 'block', workspace })

/** A remedy's. */
export const seeingCalls = (viewer: Viewer): Viewer => ({ ...viewer, seesCalls: true })

/** For what a new session would be given now. */
export const blockViewer = (workspace?: string): Viewer => ({ audience: 'block', workspace, now: Date.now() })

/** By id or ref, whether it may be seen or not. */
export const findStatement = (db: Db, viewer: Viewer, name: string): Statement | undefined =>
  withCorrections(db, viewer, [findEntry(db, name) ?? []].flat())[0]

/** The same, if it may be seen. */
export function findVisible(db: Db, viewer: Viewer, name: string): Statement | undefined {
  const entry = findStatement(db, viewer, name)
  return entry && maySee(entry, viewer) ? entry : undefined
}
