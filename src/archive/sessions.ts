// Sessions, and taking them or their workspaces off the record.
import type { z } from 'zod'
import type { Config } from '../config.ts'
import type { recording, SessionFields } from '../inputs.ts'
import type { Admission } from '../policy/admission.ts'
import { isPaused } from '../policy/exclusions.ts'
import { isOnRecord, restrictionsOn } from '../policy/restrictions.ts'
import type { Db } from '../store/db.ts'
import { exclusionsOn, saveExclusion } from '../store/exclusions.ts'
import { hashOf } from '../store/ids.ts'
import {
  findSession,
  releaseDeferred,
  saveSession,
  saveWorkspace,
  type Session,
  sessionOfMessage,
  type Workspace,
} from '../store/sessions.ts'
import type { Recording } from '../views.ts'
import { NO_DIRECTORY, spellingOf, workspaceOf } from './paths.ts'

export interface PlacedSession extends Session {
  place: Workspace
}

/** The session as it is or would be stored, without its title. */
export function resolveSession(db: Db, fields: SessionFields): PlacedSession {
  const known = findSession(db, fields.id)
  const seededFrom = (): string | undefined =>
    (fields.seedIds ?? [])
      .map((id) => sessionOfMessage(db, id))
      .findLast((owner) => owner !== undefined && owner !== fields.id)
  const isPlaced = fields.workspace !== undefined
  const place = isPlaced ? workspaceOf(db, fields.workspace!) : spellingOf(known?.workspace ?? NO_DIRECTORY)
  return {
    id: fields.id,
    place,
    workspace: place.path,
    workspaceHash: (!isPlaced && known?.workspaceHash) || hashOf(place.path),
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
  const title = fields.title ? admission.titleOf(session, fields.title, fields.titledAt ?? Date.now()) : null
  if (admission.admitsWorkspace(session.place.path)) saveWorkspace(db, session.place)
  saveSession(db, { ...session, title })
  return session
}

export const isRecording = (db: Db, fields: SessionFields): boolean => isOnRecord(db, resolveSession(db, fields))

export function recordingOf(db: Db, { autoCapture }: Pick<Config, 'autoCapture'>, fields: SessionFields): Recording {
  const session = resolveSession(db, fields)
  if (!autoCapture) return 'config'
  if (isPaused(restrictionsOn(db, undefined, session.workspaceHash))) return 'workspace'
  return isOnRecord(db, session) ? 'on' : 'session'
}

export function setRecording(db: Db, change: z.output<typeof recording>): Promise<void> {
  // The write may have to wait, and what is said meanwhile comes after the choice.
  const now = Date.now()
  return db.write(() => {
    const session = change.session && resolveSession(db, change.session)
    const place = session ? undefined : workspaceOf(db, change.workspace!)
    if (session) saveSession(db, session)
    // So that the panel lists it, and it can be switched on again there.
    if (place && !change.on) saveWorkspace(db, place)

    const scope = { session: session?.id ?? null, workspaceHash: place ? hashOf(place.path) : null }
    const pause = { kind: 'pause', ...scope, from: now, to: null } as const
    const own = exclusionsOn(db, session ? [session.id] : []).filter(
      (other) =>
        other.kind === 'pause' && other.session === scope.session && other.workspaceHash === scope.workspaceHash,
    )
    const open = own.filter(({ to }) => to === null)
    if (!change.on) {
      // Its start is its identity, so one that follows another within the millisecond starts a little early.
      let from = now
      while (own.some((other) => other.from === from)) from--
      saveExclusion(db, open[0] ?? { ...pause, from }, true)
      return
    }
    for (const ending of open) saveExclusion(db, { ...ending, to: Math.max(now, ending.from) }, false)
    // Off through an ancestor: an empty pause of its own makes it stop following that.
    if (session && isPaused(restrictionsOn(db, session, null))) saveExclusion(db, { ...pause, to: now }, true)
    releaseDeferred(db)
  })
}
