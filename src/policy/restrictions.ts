// Reads the exclusions that bear on a session from the store.
import type { Entry } from '../model/entry.ts'
import type { Db } from '../store/db.ts'
import { exclusionsOn, isInOffTurn, type StoredExclusion } from '../store/exclusions.ts'
import { hashesWith } from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import { type Ancestry, descendantsOf, findSession, type Session } from '../store/sessions.ts'
import { isPaused, ownersOf, type Restrictions, wasPaused } from './exclusions.ts'

const DEEPEST_LINEAGE = 100

type Ancestor = Ancestry & Pick<Session, 'id'>

/** The session and its ancestors. One that is named but not stored ends the line. */
export function lineageOf(db: Db, session: Ancestor | undefined): Ancestor[] {
  const lineage: Ancestor[] = session ? [session] : []
  for (let id = session?.parent; id && lineage.length < DEEPEST_LINEAGE; id = lineage.at(-1)!.parent) {
    const createdAt = lineage.at(-1)!.createdAt
    lineage.push(findSession(db, id) ?? { id, parent: null, createdAt, subagent: false })
  }
  return lineage
}

/** The session and those that it works for as a subagent. All that it says is theirs. */
const principalsOf = (db: Db, id: string): Ancestor[] => ownersOf(lineageOf(db, findSession(db, id)), Infinity)

/** The session and those that work for it. No fork is among them: only a guess could tell its stored copies from its own words. */
export const sessionTreeOf = (db: Db, root: string): string[] => [
  root,
  ...descendantsOf(db, root).filter((id) => principalsOf(db, id).some((owner) => owner.id === root)),
]

/** A range was forgotten for the folders of that day, and not for those that have been joined to them since. */
function coverageOf(db: Db, folderHash: string | null): (exclusion: StoredExclusion) => boolean {
  const folders = folderHash === null ? [] : hashesWith(db, folderHash)
  return ({ kind, workspaceHash: hash }) =>
    hash === null || (kind === 'pause' ? folders.includes(hash) : hash === folderHash)
}

export function restrictionsOn(
  db: Db,
  session: Ancestor | undefined,
  workspaceHash: string | null,
  applies: (exclusion: StoredExclusion) => boolean = () => true,
): Restrictions {
  const lineage = lineageOf(db, session)
  const holdsHere = coverageOf(db, workspaceHash)
  const exclusions = exclusionsOn(
    db,
    lineage.map(({ id }) => id),
  ).filter((exclusion) => holdsHere(exclusion) && applies(exclusion))
  const naming = (id: string | null): StoredExclusion[] => exclusions.filter((exclusion) => exclusion.session === id)
  return {
    now: Date.now(),
    lineage: lineage.map((relative) => ({ ...relative, exclusions: naming(relative.id) })),
    general: naming(null),
  }
}

/** Where something is filed, and then where its session is, since it may have been said in another workspace. */
export function restrictionsAt(
  db: Db,
  { session, folder }: { session: Session | string | null; folder: string | null },
  applies?: (exclusion: StoredExclusion) => boolean,
): Restrictions[] {
  const stored = typeof session === 'string' ? findSession(db, session) : (session ?? undefined)
  const hashes = new Set([folder && hashOf(folder), stored?.workspaceHash ?? null])
  return Array.from(hashes, (hash) => restrictionsOn(db, stored, hash, applies))
}

export const isOnRecord = (db: Db, session: Session): boolean =>
  !isPaused(restrictionsOn(db, session, session.workspaceHash))

/** Those of these that are stored for a folder's workspace. */
export const pausesOf = (db: Db, folderHash: string, pauses: StoredExclusion[]): StoredExclusion[] =>
  pauses.filter(coverageOf(db, folderHash))

/** Whether a moment belongs to the turn of a message that was off the record. So does all that a subagent does for one. */
function isOfOffTurn(db: Db, session: string, time: number): boolean {
  if (isInOffTurn(db, session, time)) return true
  return principalsOf(db, session)
    .slice(0, -1)
    .some(({ parent, createdAt }) => isInOffTurn(db, parent!, createdAt))
}

/** Whether something was said during a pause in one of these places, or in a turn that began in one. */
export const wasOffRecord = (
  db: Db,
  places: Restrictions[],
  { session, time }: Pick<Entry, 'session' | 'time'>,
  beginsTurn: boolean,
): boolean =>
  places.some((where) => wasPaused(where, time)) || (!beginsTurn && session !== null && isOfOffTurn(db, session, time))
