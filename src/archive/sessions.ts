// Sessions, and taking them or their workspaces off the record.
import type { z } from 'zod'
import type { Exclusion } from '../model/act.ts'
import type { Config } from '../model/config.ts'
import { NO_DIRECTORY } from '../model/entry.ts'
import type { SessionFields } from '../model/inputs.ts'
import type { Admission } from '../policy/admission.ts'
import { isOpenPause, isPaused, pausedFolderOf } from '../policy/exclusions.ts'
import { isOnRecord, lineageOf, restrictionsOn } from '../policy/restrictions.ts'
import type { Db } from '../store/db.ts'
import { exclusionsOn, hasExclusion, saveExclusion, type StoredExclusion } from '../store/exclusions.ts'
import { learnedByAnswer } from '../store/facts.ts'
import { hashesWith, savePath } from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import { ancestryOf, findSession, saveSession, type Session, sessionOfMessage } from '../store/sessions.ts'
import type { ReadAccess } from '../workspaces/labels.ts'
import { offersAt } from '../workspaces/offers.ts'
import { openPausesAt, pausedWith, resumeAfterPause, saveCopies, spreadPauses } from '../workspaces/pauses.ts'
import { isOnDisk, type Place, placeOf, storedPlace } from '../workspaces/places.ts'
import { formerNameOf, saveFolder } from '../workspaces/save.ts'
import { hashOfDirectory, withoutTag } from '../workspaces/spelling.ts'
import type { recording } from './inputs.ts'
import type { Recording, SessionState } from './results.ts'

export interface PlacedSession extends Session {
  place: Place
  /** What has taken the place of its folder, and is what it now works on. */
  successor?: Place
}

/** A session stays in its folder, whatever has since become of its directory. */
function placesOfSession(
  db: Db,
  directory: string | undefined,
  known: Session | undefined,
): Pick<PlacedSession, 'place' | 'successor'> {
  const found = directory === undefined ? undefined : placeOf(db, directory)
  const own =
    known?.workspace ?? (found && known?.workspaceHash ? formerNameOf(db, found.path, known.workspaceHash) : undefined)
  if (found && !own) return { place: found }
  const path = own ?? NO_DIRECTORY
  const isBegunThere = (given: string): boolean =>
    known!.directory
      ? known!.directory === hashOfDirectory(given)
      : !isOnDisk(given) || (path !== found!.path && withoutTag(path) === found!.path)
  if (found && (found.path === path ? !found.supplants : path === NO_DIRECTORY || !isBegunThere(directory!)))
    return { place: found }
  return { place: storedPlace(db, path), successor: found }
}

/** The open pauses of its successor, as copies for the session. */
const successorsPauses = (db: Db, { id, successor }: PlacedSession): StoredExclusion[] =>
  (successor ? openPausesAt(db, successor) : []).map((pause) => ({
    ...pause,
    session: id,
    workspaceHash: null,
    copiedFrom: pausedFolderOf(pause),
  }))

/** The session as it is or would be stored, without its title. */
export function resolveSession(db: Db, fields: SessionFields): PlacedSession {
  const known = findSession(db, fields.id)
  const seededFrom = (): string | undefined =>
    (known?.parent ? [] : (fields.seedIds ?? []))
      .map((id) => sessionOfMessage(db, id))
      .findLast((owner) => owner !== undefined && owner !== fields.id)
  const isPlaced = fields.workspace !== undefined
  const { place, successor } = placesOfSession(db, fields.workspace, known)
  return {
    id: fields.id,
    place,
    successor,
    workspace: place.path,
    workspaceHash: (!isPlaced && known?.workspaceHash) || hashOf(place.path),
    directory: isPlaced ? hashOfDirectory(fields.workspace!) : null,
    ...ancestryOf(known, {
      parent: fields.parent ?? seededFrom() ?? null,
      subagent: fields.subagent ?? false,
      createdAt: fields.createdAt ?? Date.now(),
    }),
    title: null,
    titleErased: false,
  }
}

/** Ids of the sessions whose answers this one shows: a fork has its ancestors' too. */
export const sessionsShownIn = (db: Db, fields: SessionFields): string[] =>
  lineageOf(db, resolveSession(db, fields)).map(({ id }) => id)

/** Call before anything of the session is admitted. */
export function savePlace(db: Db, session: PlacedSession): void {
  saveCopies(db, successorsPauses(db, session))
  saveFolder(db, session.place)
}

/** Stores a session and its workspace. A forgotten workspace only returns with something that is kept of it. */
export function registerSession(db: Db, admission: Admission, fields: SessionFields): PlacedSession {
  const session = resolveSession(db, fields)
  savePlace(db, session)
  const title = fields.title ? admission.titleOf(session, fields.title, fields.titledAt ?? Date.now()) : null
  if (admission.admitsWorkspace(session.place.path)) savePath(db, session.place)
  saveSession(db, { ...session, title })
  return session
}

function recordingIn(db: Db, session: PlacedSession): Exclude<Recording, 'config'> {
  if (openPausesAt(db, session.place).length > 0) return 'workspace'
  const hasPauseDue = successorsPauses(db, session).some((pause) => !hasExclusion(db, pause))
  return isOnRecord(db, session) && !hasPauseDue ? 'on' : 'session'
}

export const isRecording = (db: Db, fields: SessionFields): boolean =>
  recordingIn(db, resolveSession(db, fields)) === 'on'

export const recordingOf = (db: Db, { autoCapture }: Pick<Config, 'autoCapture'>, fields: SessionFields): Recording =>
  autoCapture ? recordingIn(db, resolveSession(db, fields)) : 'config'

export function sessionState(access: ReadAccess & { config: Config }, fields: SessionFields): SessionState {
  const { place } = resolveSession(access.db, fields)
  return {
    recording: recordingOf(access.db, access.config, fields),
    pausedWith: pausedWith(access, place),
    offers: offersAt(access, place),
    learned: learnedByAnswer(access.db, [fields.id]).reduce((sum, { facts }) => sum + facts.length, 0),
  }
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
  const open = own.filter(isOpenPause)
  if (isRecorded)
    return open.forEach((ending) => saveExclusion(db, { ...ending, to: Math.max(now, ending.from) }, false))
  // Its start is its identity, so one that follows another within the millisecond starts a little early.
  let from = now
  while (own.some((other) => other.from === from)) from--
  saveExclusion(db, open.find(({ copiedFrom }) => !copiedFrom) ?? { kind: 'pause', ...scope, from, to: null }, true)
}

export function setRecording(db: Db, change: z.output<typeof recording>): Promise<void> {
  // The write may have to wait, and what is said meanwhile comes after the choice.
  const now = Date.now()
  return db.write(() => {
    const session = change.session && resolveSession(db, change.session)
    const place = session?.place ?? placeOf(db, change.workspace!)
    if (session) savePlace(db, session)
    else saveFolder(db, place)
    if (session) saveSession(db, session)
    // So that the panel lists it, and it can be switched on again there.
    else if (!change.on) savePath(db, place)

    // Each of a workspace's folders gets the choice, so that it keeps that if a join is undone.
    const scopes = session
      ? [{ session: session.id, workspaceHash: null }]
      : hashesWith(db, hashOf(place.path)).map((workspaceHash) => ({ session: null, workspaceHash }))
    for (const scope of scopes) switchPause(db, scope, change.on, now)
    if (!change.on) return spreadPauses(db)
    // Off through an ancestor: an empty pause of its own makes it stop following that.
    if (session && isPaused(restrictionsOn(db, session, null)))
      saveExclusion(db, { kind: 'pause', ...scopes[0]!, from: now, to: now }, true)
    resumeAfterPause(db)
  })
}
