// Sessions, and whether they are on the record.
import type { z } from 'zod'
import * as inputs from '../../inputs.ts'
import { isOffRecord, isPaused, type Pause, type Relative } from '../../retrieve/off-record.ts'
import type { Db } from '../../store/db.ts'
import { isInErasedRange } from '../../store/erase.ts'
import { hashOf } from '../../store/ids.ts'
import { findSession, saveSession, saveWorkspace, type Session, sessionOfMessage } from '../../store/sessions.ts'
import { getSetting, setSetting } from '../../store/settings.ts'
import type { Core } from '../core.ts'
import { NO_DIRECTORY, pathOf, spellingOf, workspaceOf } from '../workspace.ts'

export type SessionFields = z.output<typeof inputs.session>

const DEEPEST_LINEAGE = 100
const TITLE_CHARS = 200

const pausesOf = (db: Db, kind: 'off-session' | 'off-workspace', id: string): Pause[] => getSetting(db, kind, id) ?? []

export const isExcluded = (db: Db, workspace: string): boolean =>
  isPaused(pausesOf(db, 'off-workspace', workspace), Date.now())

/** The session as it is or would be stored, without its title. */
function resolveSession(db: Db, fields: SessionFields): Session {
  const known = findSession(db, fields.id)
  const seededFrom = (): string | undefined =>
    (fields.seedIds ?? [])
      .map((id) => sessionOfMessage(db, id, hashOf(id)))
      .findLast((owner) => owner !== undefined && owner !== fields.id)
  return {
    id: fields.id,
    workspace: pathOf(db, fields.workspace) ?? known?.workspace ?? NO_DIRECTORY,
    parent: known?.parent ?? fields.parent ?? seededFrom() ?? null,
    subagent: known?.subagent ?? fields.subagent ?? false,
    createdAt: known?.createdAt ?? fields.createdAt ?? Date.now(),
    title: null,
    titleErased: false,
  }
}

function lineageOf(db: Db, session: Session): Relative[] {
  const lineage: Relative[] = []
  let current: Pick<Session, 'id' | 'createdAt' | 'parent'> | undefined = session
  while (current && lineage.length < DEEPEST_LINEAGE) {
    lineage.push({ createdAt: current.createdAt, pauses: pausesOf(db, 'off-session', current.id) })
    current = current.parent === null ? undefined : findSession(db, current.parent)
  }
  return lineage
}

/** Tells whether something said in a session at a given time may be kept. */
export function recorderOf(db: Db, session: Session): (time: number) => boolean {
  const lineage = lineageOf(db, session)
  const workspacePauses = pausesOf(db, 'off-workspace', session.workspace ?? '')
  return (time) => !isOffRecord(lineage, time) && !isPaused(workspacePauses, time)
}

export const isOnRecord = (db: Db, fields: SessionFields): boolean =>
  recorderOf(db, resolveSession(db, fields))(Date.now())

/** A title is made from the opening of the conversation, which may have been off the record or forgotten. */
function mayKeepTitle(db: Db, session: Session): boolean {
  const { id, workspace, parent, createdAt } = session
  return (
    lineageOf(db, session).every(({ pauses }) => pauses.length === 0) &&
    pausesOf(db, 'off-workspace', workspace ?? '').every(({ to }) => (to ?? Infinity) <= createdAt) &&
    !isInErasedRange(db, id, workspace, createdAt) &&
    !(parent !== null && findSession(db, parent)?.titleErased)
  )
}

/** Stores a session and its workspace. Call inside a transaction. */
export function enterSession({ db, masker }: Core, fields: SessionFields): Session {
  const session = resolveSession(db, fields)
  const title =
    fields.title && mayKeepTitle(db, session)
      ? masker.mask(fields.title, fields.id).slice(0, TITLE_CHARS).toWellFormed()
      : null
  saveWorkspace(db, fields.workspace === undefined ? spellingOf(session.workspace!) : workspaceOf(db, fields.workspace))
  saveSession(db, { ...session, title })
  return session
}

export async function setRecording(core: Core, change: unknown): Promise<void> {
  const { db } = core
  const { session, workspace, on } = inputs.parse(inputs.recording, change)
  await db.write(() => {
    const now = Date.now()
    if (session) enterSession(core, session)
    else saveWorkspace(db, workspaceOf(db, workspace!))
    const [kind, id] = session
      ? (['off-session', session.id] as const)
      : (['off-workspace', pathOf(db, workspace!)] as const)
    const pauses = pausesOf(db, kind, id)
    if (!on) {
      if (pauses.every(({ to }) => to !== null)) setSetting(db, kind, id, [...pauses, { from: now, to: null }])
    } else if (pauses.length > 0) {
      setSetting(
        db,
        kind,
        id,
        pauses.map(({ from, to }) => ({ from, to: to ?? now })),
      )
    } else if (session && isOffRecord(lineageOf(db, resolveSession(db, session)), now)) {
      // It was off through an ancestor, and all its past stays so.
      setSetting(db, kind, id, [{ from: 0, to: now }])
    }
  })
}
