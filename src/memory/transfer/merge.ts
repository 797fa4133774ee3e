// Merges checked rows into the store. Text is never overwritten, and the order of merges does not matter.
import { inBatches } from '../../batches.ts'
import type { Entry, Marks } from '../../model.ts'
import { findEntry, keyOfId, setMarks } from '../../store/entries.ts'
import { addTombstone, hasTombstone, idsAfter } from '../../store/erase.ts'
import { findSession, saveCompaction, saveSession, saveWorkspace } from '../../store/sessions.ts'
import { mergeSetting } from '../../store/settings.ts'
import type { ImportReport } from '../../views.ts'
import type { Core } from '../core.ts'
import { NO_DIRECTORY, spellingOf } from '../workspace.ts'
import { deriveAll } from '../write/derive.ts'
import { erase } from '../write/forget.ts'
import { type Draft, takeIn } from '../write/intake.ts'
import { oweScrub, scrub } from '../write/scrub.ts'
import { tally } from './report.ts'
import type { Row } from './rows.ts'

const STEP = 2000

type EntryRow = Extract<Row, { type: 'message' | 'note' }>

function draftOf(row: EntryRow, workspace: string | null): Draft {
  const { id, text, time, session, storedAt = Date.now(), truncated, markedAt } = row
  const { pinned, retracted, neverInject, reinstated } = row
  const marks = { pinned, retracted, neverInject, reinstated, markedAt }
  const common = { id, text, time, session, workspace, storedAt, truncated, ...marks }
  if (row.type === 'message') return { ...common, source: row.role, tool: row.tool }
  const { author, importance, tags, durable, slot, expiresAt, cites, replaces } = row
  return { ...common, source: 'note', note: { author, importance, tags, durable, slot, expiresAt, cites, replaces } }
}

const marksOrder = ({ pinned, retracted, neverInject, reinstated }: Marks): string =>
  [neverInject, retracted, reinstated, pinned].join()

const hasLaterMarks = (row: EntryRow, local: Entry): boolean =>
  row.markedAt === local.markedAt
    ? row.markedAt > 0 && marksOrder(row) > marksOrder(local)
    : row.markedAt > local.markedAt

/** A path in a file was resolved on the machine that wrote it, so here it is only respelled. */
function enterWorkspace({ db }: Core, path: string | null, name?: string): string | null {
  if (path === null) return null
  const workspace = spellingOf(path)
  saveWorkspace(db, { ...workspace, name: name ?? workspace.name })
  return workspace.path
}

function ensureSession({ db }: Core, id: string | null, workspace: string | null, createdAt: number): void {
  if (id === null || findSession(db, id)) return
  saveSession(db, { id, workspace, createdAt, parent: null, subagent: false, title: null, titleErased: false })
}

function mergeEntry(core: Core, row: EntryRow, report: ImportReport): void {
  if (!/\S/.test(row.text)) return tally(report.skipped, 'blank')
  const workspace = enterWorkspace(core, row.workspace ?? (row.type === 'message' ? NO_DIRECTORY : null))
  ensureSession(core, row.session, workspace, row.time)
  const outcome = takeIn(core, draftOf(row, workspace))
  if (typeof outcome !== 'string') return tally(report.taken, `${row.type}s`)
  tally(report.skipped, outcome)
  const local = outcome === 'already stored' ? findEntry(core.db, row.id) : undefined
  if (local && hasLaterMarks(row, local)) {
    setMarks(core.db, local.key, row, row.markedAt)
    tally(report.taken, 'changed marks')
  }
}

function mergeRow(core: Core, row: Row, report: ImportReport): void {
  const { db, masker } = core
  switch (row.type) {
    case 'workspace':
      return void enterWorkspace(core, row.path, row.name)
    case 'session': {
      const { type: _, ...session } = row
      const local = findSession(db, row.id)
      const title = local?.title ?? (row.title && masker.mask(row.title, row.id))
      if (row.titleErased && local?.title) oweScrub(db)
      return saveSession(db, { ...session, title, workspace: enterWorkspace(core, row.workspace) })
    }
    case 'forgotten':
      return void addTombstone(db, row.hash)
    case 'message':
    case 'note':
      return mergeEntry(core, row, report)
    case 'compaction':
      ensureSession(core, row.session, null, row.time)
      return saveCompaction(
        db,
        row,
        row.messageIds.flatMap((id) => keyOfId(db, id) ?? []),
      )
    case 'setting': {
      const value: unknown = JSON.parse(JSON.stringify(row.value), (_, part) =>
        typeof part === 'string' ? masker.mask(part) : part,
      )
      if (mergeSetting(db, { ...row, value })) tally(report.taken, SETTING_NAMES[row.kind])
    }
  }
}

const SETTING_NAMES: Record<Extract<Row, { type: 'setting' }>['kind'], string> = {
  rule: 'rules',
  'rule-switch': 'rule switches',
  synonyms: 'synonym groups',
  label: 'workspace labels',
  'off-session': 'off-the-record choices',
  'off-workspace': 'off-the-record choices',
}

/** What the other machine forgot is forgotten here too. */
async function eraseBuried(core: Core): Promise<number> {
  const { db } = core
  let erased = 0
  for (let page = idsAfter(db, 0, STEP); page.length > 0; page = idsAfter(db, page.at(-1)!.key, STEP)) {
    const keys = page.filter(({ id }) => hasTombstone(db, id)).map(({ key }) => key)
    if (keys.length > 0) erased += await erase(core, keys)
    await core.background.breathe()
  }
  return erased
}

export async function mergeRows(
  core: Core,
  rows: Iterable<Row> | AsyncIterable<Row>,
  total: number,
  report: ImportReport,
): Promise<void> {
  let buries = false
  await core.background.track('import', total, async (advance) => {
    for await (const batch of inBatches(rows, (row) => ('text' in row ? row.text.length : 0))) {
      buries ||= batch.some(({ type }) => type === 'forgotten')
      await core.db.write(() => batch.forEach((row) => mergeRow(core, row, report)))
      await deriveAll(core)
      await advance(batch.length)
    }
  })
  if (buries) report.erased = await eraseBuried(core)
  await scrub(core)
}
