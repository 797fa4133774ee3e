// Sessions, and taking them or their workspaces off the record.
import type { z } from 'zod'
import type { Config } from '../config.ts'
import type { recording, SessionFields } from '../inputs.ts'
import type { Exclusion } from '../model.ts'
import type { Admission } from '../policy/admission.ts'
import { isPaused } from '../policy/exclusions.ts'
import { isOnRecord, restrictionsOn } from '../policy/restrictions.ts'
import type { Db } from '../store/db.ts'
import { exclusionsOn, saveExclusion } from '../store/exclusions.ts'
import { hashesWith, savePath } from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import { findSession, releaseDeferred, saveSession, type Session, sessionOfMessage } from '../store/sessions.ts'
import type { Recording } from '../views.ts'
import { hashesInside, isOnDisk, NO_DIRECTORY, pathOf, type Place, placeOf, spellingOf } from '../workspaces/places.ts'
import { saveFolder } from '../workspaces/save.ts'

export interface PlacedSession extends Session {
  place: Place
}

/** A session stays in its folder, whatever has since become of its directory. */
function placeOfSession(db: Db, directory: string | undefined, known: Session | undefined): Place {
  const found = directory === undefined ? undefined : placeOf(db, directory)
  if (found && !known?.workspace) return found
  const path = known?.workspace ?? NO_DIRECTORY
  const isBegunThere = (given: string): boolean =>
    known!.directory ? known!.directory === hashOf(spellingOf(given).path) : !isOnDisk(given)
  if (found && (found.path === path ? !found.supplants : path === NO_DIRECTORY || !isBegunThere(directory!)))
    return found
  return { ...spellingOf(path), workspace: pathOf(db, path), subfolder: null, branch: null }
}

/** The session as it is or would be stored, without its title. */
export function resolveSession(db: Db, fields: SessionFields): PlacedSession {
  const known = findSession(db, fields.id)
  const seededFrom = (): string | undefined =>
    (fields.seedIds ?? [])
      .map((id) => sessionOfMessage(db, id))
      .findLast((owner) => owner !== undefined && owner !== fields.id)
  const isPlaced = fields.workspace !== undefined
  const place = placeOfSession(db, fields.workspace, known)
  return {
    id: fields.id,
    place,
    workspace: place.path,
    workspaceHash: (!isPlaced && known?.workspaceHash) || hashOf(place.path),
    directory: isPlaced ? hashOf(spellingOf(fields.workspace!).path) : null,
    parent: known?.parent ?? fields.parent ?? seededFrom() ?? null,
    subagent: known?.subagent ?? fields.subagent ?? false,
    createdAt: known?.createdAt ?? fields.createdAt ?? Date.now(),
    title: null,
    titleErased: false,
  }
}

/** Stores a session and its workspace. A forgotten workspace only returns with something that is kept of it. */
export function registerSession(db: Db, admission: Admission, fields: SessionFields): PlacedSession {
  const session = resolveSession(db, fields)
  saveFolder(db, session.place)
  const title = fields.title ? admission.titleOf(session, fields.title, fields.titledAt ?? Date.now()) : null
  if (admission.admitsWorkspace(session.place.path)) savePath(db, session.place)
  saveSession(db, { ...session, title })
  return session
}

/** Until a moved project is stored under its new path, the pauses on it are its old one's. */
function asRestricted(db: Db, fields: SessionFields): Session {
  const session = resolveSession(db, fields)
  return { ...session, workspaceHash: session.place.follows?.hash ?? session.workspaceHash }
}

export const isRecording = (db: Db, fields: SessionFields): boolean => isOnRecord(db, asRestricted(db, fields))

export function recordingOf(db: Db, { autoCapture }: Pick<Config, 'autoCapture'>, fields: SessionFields): Recording {
  const session = asRestricted(db, fields)
  if (!autoCapture) return 'config'
  if (isPaused(restrictionsOn(db, undefined, session.workspaceHash))) return 'workspace'
  return isOnRecord(db, session) ? 'on' : 'session'
}

function switchPause(
  db: Db,
  scope: Pick<Exclusion, 'session' | 'workspaceHash'>,
  isRecorded: boolean,
  now: number,
): void {
  const own = exclusionsOn(db, scope.session ? [scope.session] : []).filter(
    (other) => other.kind === 'pause' && other.session === scope.session && other.workspaceHash === scope.workspaceHash,
  )
  const open = own.filter(({ to }) => to === null)
  if (isRecorded)
    return open.forEach((ending) => saveExclusion(db, { ...ending, to: Math.max(now, ending.from) }, false))
  // Its start is its identity, so one that follows another within the millisecond starts a little early.
  let from = now
  while (own.some((other) => other.from === from)) from--
  saveExclusion(db, open[0] ?? { kind: 'pause', ...scope, from, to: null }, true)
}

/** A folder inside the repository is paused with it, and resumes with it unless it had a pause of its own. */
function foldersSwitchedWith(db: Db, place: Place, isRecorded: boolean): string[] {
  const own = hashesWith(db, hashOf(place.path))
  const open = exclusionsOn(db, []).filter(({ to }) => to === null)
  const starts = (hashes: string[]): number[] =>
    open.filter(({ workspaceHash }) => hashes.includes(workspaceHash!)).map(({ from }) => from)
  const follows = (hash: string): boolean => !isRecorded || starts([hash]).every((from) => starts(own).includes(from))
  return [...own, ...hashesInside(db, place).filter(follows)]
}

export function setRecording(db: Db, change: z.output<typeof recording>): Promise<void> {
  // The write may have to wait, and what is said meanwhile comes after the choice.
  const now = Date.now()
  return db.write(() => {
    const session = change.session && resolveSession(db, change.session)
    const place = session?.place ?? placeOf(db, change.workspace!)
    saveFolder(db, place)
    if (session) saveSession(db, session)
    // So that the panel lists it, and it can be switched on again there.
    else if (!change.on) savePath(db, place)

    // Each of a workspace's folders gets the choice, so that it keeps that if a join is undone.
    const scopes = session
      ? [{ session: session.id, workspaceHash: null }]
      : foldersSwitchedWith(db, place, change.on).map((workspaceHash) => ({ session: null, workspaceHash }))
    for (const scope of scopes) switchPause(db, scope, change.on, now)
    if (!change.on) return
    // Off through an ancestor: an empty pause of its own makes it stop following that.
    if (session && isPaused(restrictionsOn(db, session, null)))
      saveExclusion(db, { kind: 'pause', ...scopes[0]!, from: now, to: now }, true)
    releaseDeferred(db)
  })
}
