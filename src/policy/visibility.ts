// The one way out. Whether text may be shown is decided here, for every block, title, digest and tool result.
import type { Bar, Correction, Entry, Fact, Origin, Statement } from '../model.ts'
import { correctionsOf } from '../store/corrections.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, openingMessage } from '../store/entries.ts'
import type { Session } from '../store/sessions.ts'
import { isWorkspacePaused, lineageOf } from './restrictions.ts'
import { type Judge, Withholding } from './withholding.ts'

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
}

export const viewerOf = (forModel: boolean, workspace?: string): Viewer => ({
  audience: forModel ? 'tool' : 'user',
  workspace,
  now: Date.now(),
})

export const isExpired = ({ note }: Entry, now: number): boolean => (note?.expiresAt ?? Infinity) <= now

export const isReplaced = ({ corrections }: Statement): boolean => corrections.some(({ deliberate }) => deliberate)

export const isPutAway = ({ neverInject, retracted }: Entry): boolean => neverInject || retracted

/** Whether the viewer may know that an entry exists. */
export const mayKnowOf = ({ neverInject }: Pick<Entry, 'neverInject'>, { audience }: Viewer): boolean =>
  audience === 'user' || !neverInject

/** Only a deliberate act or an expiry withholds text; no guess does. */
export function barOn(entry: Statement, viewer: Viewer): Bar | undefined {
  const { audience, workspace, now } = viewer
  if (!mayKnowOf(entry, viewer)) return 'hidden'
  if (audience === 'block') {
    if (workspace !== undefined && (entry.workspace ?? workspace) !== workspace) return 'elsewhere'
    if (entry.source === 'tool' && !viewer.seesCalls) return 'tool'
    if (!entry.note && entry.time > (viewer.forkedAt?.get(entry.session) ?? Infinity)) return 'left behind'
    if (entry.retracted) return 'retracted'
    if (isExpired(entry, now)) return 'expired'
    if (isReplaced(entry)) return 'replaced'
  }
  return entry.withheld === 'all' ? 'withheld' : undefined
}

export const maySee = (entry: Statement, viewer: Viewer): boolean => barOn(entry, viewer) === undefined

/** Whether it still holds, though it may be hidden. */
export const holds = (entry: Statement, now: number): boolean =>
  !entry.retracted && !isExpired(entry, now) && !isReplaced(entry)

/** What of an entry may be sent to the embedding model. */
export const embeddableText = (db: Db, viewer: Viewer, entry: Entry): string =>
  entry.source === 'tool' || isWorkspacePaused(db, entry.workspace ?? '')
    ? ''
    : (visibleTo(db, viewer, [entry])[0]?.text ?? '')

/** A note of one workspace changes nothing in another. A hidden note still replaces, but a guess needs to be shown. */
function isInForce(correction: Correction, entry: Entry, viewer: Viewer): boolean {
  return (
    // "Still true" answers every guess, but no note that is written after it.
    (!entry.reinstated || (correction.deliberate && correction.storedAt > (entry.markedAt.reinstated ?? Infinity))) &&
    !correction.retracted &&
    (correction.expiresAt ?? Infinity) > viewer.now &&
    [null, entry.workspace, viewer.workspace].includes(correction.workspace) &&
    (correction.deliberate || mayKnowOf(correction, viewer))
  )
}

function statementsOf(db: Db, viewer: Viewer, entries: Entry[]): Statement[] {
  const corrections = correctionsOf(db, entries)
  return entries.map((entry) => ({
    ...entry,
    corrections: corrections.get(entry.key)?.filter((correction) => isInForce(correction, entry, viewer)) ?? [],
  }))
}

const withholdings = new WeakMap<Viewer, Withholding>()

function withholdingFor(db: Db, viewer: Viewer): Withholding {
  const applies: Judge['applies'] = (mark) => mark === 'neverInject' || viewer.audience === 'block'
  const markOn: Judge['markOn'] = (entry) => {
    if (entry.neverInject) return 'neverInject'
    return applies('retracted') && (entry.retracted || isReplaced(entry)) ? 'retracted' : undefined
  }
  const read: Judge['read'] = (keys) => statementsOf(db, viewer, entriesByKey(db, keys))
  if (!withholdings.has(viewer)) withholdings.set(viewer, new Withholding(db, { applies, markOn, read }))
  return withholdings.get(viewer)!
}

/** Each entry with the corrections in force on it, and without the passages that are withheld, whether it may be seen or not. */
export function withCorrections(db: Db, viewer: Viewer, entries: Entry[]): Statement[] {
  const statements = statementsOf(db, viewer, entries)
  return viewer.audience === 'user' || entries.length === 0
    ? statements
    : withholdingFor(db, viewer).applyTo(statements)
}

/** Those that may be seen, in the order given. */
export const visibleTo = (db: Db, viewer: Viewer, entries: Entry[]): Statement[] =>
  withCorrections(db, viewer, entries).filter((entry) => maySee(entry, viewer))

export const visibleByKey = (db: Db, viewer: Viewer, keys: number[]): Statement[] =>
  visibleTo(db, viewer, entriesByKey(db, keys))

/** The same, and those whose only bar is a replacement: its note may share no word with a query, and is found by them. */
export const findableByKey = (db: Db, viewer: Viewer, keys: number[]): Statement[] =>
  withCorrections(db, viewer, entriesByKey(db, keys)).filter((entry) => maySee({ ...entry, corrections: [] }, viewer))

/** Gives a message if the viewer may see all of it, and reads each only once. */
export function wholeEntries(db: Db, viewer: Viewer): (keys: number[]) => (Statement | undefined)[] {
  const known = new Map<number, Statement | undefined>()
  return (keys) => {
    const unread = keys.filter((key) => !known.has(key))
    for (const key of unread) known.set(key, undefined)
    for (const entry of unread.length > 0 ? visibleByKey(db, viewer, unread) : []) {
      if (!entry.withheld) known.set(entry.key, entry)
    }
    return keys.map((key) => known.get(key))
  }
}

/** A fact is withheld with any part of a message that it rests on. */
export function visibleFacts(db: Db, viewer: Viewer, facts: Fact[]): Fact[] {
  const read = wholeEntries(db, viewer)
  return facts.filter(({ basis }) => read(basis).every(Boolean))
}

/** A title is made from a session's conversation, and a fork inherits it. */
export function visibleTitle(db: Db, viewer: Viewer, session: Session): string | null {
  if (session.title === null || viewer.audience === 'user') return session.title
  const lineage = lineageOf(db, session)
  const openings = lineage.flatMap(({ id }) => openingMessage(db, id) ?? [])
  const isWhole = visibleTo(db, viewer, openings).length === openings.length
  return isWhole && !lineage.some(({ id }) => withholdingFor(db, viewer).touches(id)) ? session.title : null
}
