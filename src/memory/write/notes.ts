import { randomUUID } from 'node:crypto'
import { MemoryError } from '../../errors.ts'
import * as inputs from '../../inputs.ts'
import type { Entry } from '../../model.ts'
import { setMarks } from '../../store/entries.ts'
import { saveWorkspace } from '../../store/sessions.ts'
import type { EntryView, Remembered } from '../../views.ts'
import type { Core } from '../core.ts'
import { requireEntry, viewOf } from '../read/present.ts'
import { standing } from '../turn/standing.ts'
import { workspaceOf } from '../workspace.ts'
import { deriveNow } from './derive.ts'
import { takeIn } from './intake.ts'
import { enterSession, isOnRecord } from './recording.ts'

export async function remember(core: Core, input: unknown): Promise<Remembered> {
  const { db } = core
  const { text, time, workspace, session, pinned, slot, expiresAt, cites, replaces, ...fields } = inputs.parse(
    inputs.note,
    input,
  )
  const byModel = fields.author === 'model'
  const entry = await db.write(() => {
    if (byModel && session && !isOnRecord(db, { id: session, workspace })) {
      throw new MemoryError('refused', 'This session is off the record, so no note was written.')
    }
    const refOf = (field: string, name: string): string => requireEntry(core, name, { forModel: byModel, field }).ref
    const note = {
      ...fields,
      slot: slot ?? null,
      expiresAt: expiresAt ?? null,
      cites: cites.map((name) => refOf('cites', name)),
      replaces: replaces === undefined ? null : refOf('replaces', replaces),
    }
    const place = workspace === undefined ? undefined : workspaceOf(db, workspace)
    if (place) saveWorkspace(db, place)
    if (session) enterSession(core, { id: session, workspace })
    const draft = { id: `note-${randomUUID()}`, text, time, pinned, note, session: session ?? null }
    return takeIn(core, { ...draft, source: 'note', workspace: place?.path ?? null }) as Entry
  })
  deriveNow(core)
  return { record: viewOf(core, entry), overflow: pinned || slot ? standing(core, { workspace }).overflow : [] }
}

export async function mark(core: Core, name: string, input: unknown): Promise<EntryView> {
  const changes = Object.entries(inputs.parse(inputs.marks, input)).filter(([, value]) => value !== undefined)
  const marked = await core.db.write(() => {
    const entry: Entry = { ...requireEntry(core, name), ...Object.fromEntries(changes) }
    if (entry.pinned && entry.source === 'tool') {
      throw new MemoryError('invalid', 'pinned: tool output is never injected; write a note instead')
    }
    setMarks(core.db, entry.key, entry, Math.max(Date.now(), entry.markedAt + 1))
    return entry
  })
  return viewOf(core, marked)
}
