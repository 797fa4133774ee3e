// Imports our own formats: a backup, and JSON Lines that were exported or written by hand.
import { invalid } from '../errors/error.ts'
import { message } from '../errors/message.ts'
import type { Entry } from '../model/entry.ts'
import { entryWithId } from '../store/entries.ts'
import { hashOf } from '../store/ids.ts'
import { mayBeCopies } from '../text/gaps.ts'
import { GAP } from '../text/markers.ts'
import type { Masker } from '../text/secrets/mask.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import type { FolderRow } from './folders.ts'
import { readRows } from './lines.ts'
import { mergeRows } from './merge.ts'
import { remark } from './report.ts'
import type { ImportReport } from './results.ts'
import { type EntryRow, isEntryRow, sourceOf } from './rows.ts'
import { firstCharacterOf, type ImportAccess, type Importer, type Source } from './source.ts'

/** The first whose marks come with their lists. */
const FORMAT_OF_ACTS = 6

/** Two stores may have masked, gapped or cut one text differently. */
function isSameEntry(row: EntryRow, stored: Entry, masker: Masker): boolean {
  const { verbatim } = stored
  if (row.time !== stored.time || sourceOf(row) !== stored.source) return false
  if (row.text.toWellFormed() === verbatim || stored.truncated || row.truncated) return true
  if (row.gaps.length > 0 || verbatim.includes(GAP)) return true
  return mayBeCopies(withoutControlCodes(masker.mask(row.text).toWellFormed()), stored.text)
}

async function run(access: ImportAccess, { descriptor }: Source, report: ImportReport): Promise<void> {
  const { db, masker } = access
  const gzipped = report.kind === 'backup'
  const workspaces = new Map<string, string>()
  // An export has each id once, so only a file without a header is searched for repeats.
  let written: Map<string, string> | undefined = new Map()
  const folders: FolderRow[] = []
  const taken: string[] = []
  let total = 0
  let hasInheritedMarks = false
  for await (const row of readRows(descriptor, gzipped)) {
    total++
    if (row.type === 'header') {
      written = undefined
      hasInheritedMarks = row.version < FORMAT_OF_ACTS
    }
    if (row.type === 'session' && row.workspace) workspaces.set(row.id, row.workspace)
    if (row.type === 'folder') folders.push(row)
    if (!isEntryRow(row)) continue
    const stored = entryWithId(db, row.id)
    if (stored && !isSameEntry(row, stored, masker)) taken.push(row.id)
    if (!written) continue
    const content = hashOf(`${sourceOf(row)} ${row.time} ${row.text}`)
    if ((written.get(row.id) ?? content) !== content) throw invalid(message('repeatedId', { id: row.id }))
    written.set(row.id, content)
  }
  if (taken.length > 0) {
    const inUse = { id: taken[0]!, count: taken.length }
    // A backup cannot be edited, so refusing it would keep all the rest out for good.
    if (!gzipped) throw invalid(message('idsInUse', inUse))
    remark(report, message('idsNotTaken', inUse))
  }
  await mergeRows(
    access,
    { rows: readRows(descriptor, gzipped), total, workspaces, folders, foreignIds: new Set(taken), hasInheritedMarks },
    report,
  )
}

export const backupImporter: Importer = { kind: 'backup', accepts: (head) => head.startsWith('\x1f\x8b'), run }

export const jsonLinesImporter: Importer = {
  kind: 'jsonl',
  accepts: (head) => ['{', ''].includes(firstCharacterOf(head)) || !/[^\s -~]/.test(head),
  run,
}
