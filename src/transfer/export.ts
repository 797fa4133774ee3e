import { createHash } from 'node:crypto'
import { createWriteStream } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { PassThrough } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import pRetry from 'p-retry'
import { codeOf, invalid, messageOf, reasonOf } from '../errors/error.ts'
import { message } from '../errors/message.ts'
import type { Advance } from '../runtime/background.ts'
import { inBatches } from '../runtime/batches.ts'
import { chunksOf, Draft, openUnnamed, OWNER_ONLY, withFile, writeChunks } from '../runtime/files.ts'
import { allActs, reachIn } from '../store/acts.ts'
import { type Db, explain } from '../store/db.ts'
import { pagesAfter } from '../store/entries.ts'
import { beginsTurn } from '../store/exchanges.ts'
import { allExclusions, forgottenHashes } from '../store/exclusions.ts'
import { extractedIds } from '../store/extraction.ts'
import { exportedFacts } from '../store/facts.ts'
import { allFolders, listPaths } from '../store/folders.ts'
import type { Maintenance } from '../store/maintenance.ts'
import { openSnapshot } from '../store/open.ts'
import { gapsIn } from '../store/rewrite.ts'
import { allSessions, compactedEntries, listCompactions } from '../store/sessions.ts'
import { allSettings } from '../store/settings.ts'
import { totalEntries } from '../store/totals.ts'
import type { ExportFormat } from './inputs.ts'
import { refuseOwnFile } from './own-files.ts'
import type { ExportReport } from './results.ts'
import { FORMAT, FORMAT_VERSION, isShared } from './rows.ts'

const STEP = { entries: 200, chars: 200_000 }

type Exported = { type: string; text?: string } & Record<string, unknown>

function* rowsOf(db: Db, sealed: boolean): Generator<Exported> {
  yield { type: 'header', format: FORMAT, version: FORMAT_VERSION, exportedAt: new Date().toISOString(), sealed }
  for (const { hash, path, joined, automatic, firstCommit, remote } of allFolders(db))
    yield { type: 'folder', hash, path, joined, automatic: automatic === 1, firstCommit, remote }
  for (const { id: _id, own: _own, ...exclusion } of allExclusions(db)) yield { type: 'exclusion', ...exclusion }
  for (const { path, name } of listPaths(db)) yield { type: 'workspace', path, name }
  for (const { workspaceHash: _, directory: _directory, ...session } of allSessions(db))
    yield { type: 'session', ...session }
  for (const setting of allSettings(db))
    if (setting.kind !== 'config' || isShared(setting.id)) yield { type: 'setting', ...setting }
  for (const { hash } of forgottenHashes(db)) yield { type: 'forgotten', hash }
  for (const act of allActs(db)) yield { type: 'act', ...act }
  for (const page of pagesAfter(db, 0, STEP)) {
    const keys = page.map(({ key }) => key)
    const gaps = gapsIn(db, keys)
    const lists = reachIn(db, keys)
    for (const { key, source, note, tool, folder, verbatim, ...rest } of page) {
      const reached = lists.get(key)?.map(({ entry: _, ...reach }) => reach)
      const entry = { ...rest, text: verbatim, workspace: folder, gaps: gaps.get(key), reached }
      const joinsTurn = (source === 'user' && !beginsTurn(db, key)) || undefined
      yield note ? { type: 'note', ...entry, ...note } : { type: 'message', role: source, tool, joinsTurn, ...entry }
    }
  }
  for (const compaction of listCompactions(db)) {
    yield { type: 'compaction', ...compaction, messageIds: compactedEntries(db, compaction.id).map(({ id }) => id) }
  }
  for (const fact of exportedFacts(db)) yield { type: 'fact', ...fact }
  for (const id of extractedIds(db)) yield { type: 'extracted', id }
}

/** On Windows a virus scanner or an indexer often holds a new file for a moment. */
const commitWhenFree = (draft: Draft): Promise<void> =>
  pRetry(() => draft.commit(), {
    retries: 5,
    minTimeout: 50,
    shouldRetry: ({ error }) => /^(?:EPERM|EBUSY|EACCES)$/.test((error as NodeJS.ErrnoException).code ?? ''),
  })

interface Options {
  format: ExportFormat
}

export async function exportInto(
  { db, background }: Maintenance,
  descriptor: number,
  { format }: Options,
): Promise<Omit<ExportReport, 'path'>> {
  const sealed = format === 'backup'
  const snapshot = openSnapshot(db)
  const entries = totalEntries(snapshot)
  const hash = createHash('sha256')
  const counts: Record<string, number> = {}

  async function* lines(advance: Advance): AsyncGenerator<string> {
    for await (const rows of inBatches(rowsOf(snapshot, sealed), ({ text }) => text?.length ?? 0)) {
      for (const { type } of rows) counts[type] = (counts[type] ?? 0) + 1
      const text = rows.map((row) => `${JSON.stringify(row)}\n`).join('')
      hash.update(text)
      yield text
      await advance(rows.filter((row) => 'text' in row).length)
    }
    if (sealed) yield `${JSON.stringify({ type: 'manifest', counts, sha256: hash.copy().digest('hex') })}\n`
  }

  try {
    await background.track('export', entries, (advance) =>
      pipeline(lines(advance), sealed ? createGzip() : new PassThrough(), (chunks) => writeChunks(descriptor, chunks)),
    )
    return { entries, sha256: hash.digest('hex') }
  } finally {
    snapshot.close()
  }
}

/** The long work is done in a file with no name, so that an interruption leaves no copy that forgetting cannot reach. */
export async function exportTo(maintenance: Maintenance, target: string, options: Options): Promise<ExportReport> {
  const path = resolve(target)
  refuseOwnFile(maintenance.db, path)
  const draft = new Draft(path)
  try {
    return await withFile(openUnnamed(dirname(path)), async (descriptor) => {
      const report = await exportInto(maintenance, descriptor, options)
      await pipeline(chunksOf(descriptor), createWriteStream(draft.path, { mode: OWNER_ONLY, flush: true }))
      await commitWhenFree(draft)
      return { path, ...report }
    })
  } catch (error) {
    if (codeOf(error) === 'unavailable' || reasonOf(explain(error, path)).code === 'damaged') throw error
    throw invalid(message('cannotWrite', { path, fault: messageOf(error) }), error)
  } finally {
    draft.discard()
  }
}
