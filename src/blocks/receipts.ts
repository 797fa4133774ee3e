import type { z } from 'zod'
import { pathOf } from '../archive/paths.ts'
import { registerSession, resolveSession } from '../archive/sessions.ts'
import { labelsOf, type ReadAccess } from '../archive/workspaces.ts'
import type * as inputs from '../inputs.ts'
import type { Block } from '../model.ts'
import { Admission, type WriteAccess } from '../policy/admission.ts'
import type { Db } from '../store/db.ts'
import { findEntry, keyOfId } from '../store/entries.ts'
import { passageMarks } from '../store/marked.ts'
import { insertReceipt, latestReceipts, type LineRow, linesOfReceipt, type NewReceipt } from '../store/receipts.ts'
import { saveWorkspace } from '../store/sessions.ts'
import { passagesShown } from '../text/repeats.ts'
import { overlaps } from '../text/sentences.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import type { Receipt } from '../views.ts'

const LISTED_CHARS = 400

/** A line whose entry has been forgotten since the turn is left out. */
function linesOf(db: Db, { kind, text, items }: Block): NewReceipt['lines'] {
  return text.split('\n').flatMap((line): NewReceipt['lines'] => {
    const item = items.find(({ ref }) => line.startsWith(`[${ref}]`))
    const entry = item ? keyOfId(db, item.id) : null
    return line === '' || entry === undefined ? [] : [{ block: kind, text: line, entry, why: item?.why ?? null }]
  })
}

export function saveReceipt(
  access: WriteAccess,
  { session, blocks, silence, ...report }: z.output<typeof inputs.turnReport>,
): Promise<void> {
  const { db } = access
  return db.writeUnsynced(() => {
    const admission = new Admission(access)
    if (!admission.admitsReceipt(resolveSession(db, session), report.messageId, report.time)) return
    saveWorkspace(db, registerSession(db, admission, session).place)
    insertReceipt(db, {
      ...report,
      session: session.id,
      milliseconds: Math.round(report.milliseconds),
      tokens: blocks.reduce((sum, { tokens }) => sum + tokens, 0),
      silence: silence ?? blocks.find(({ kind }) => kind === 'recall')?.silence ?? null,
      lines: blocks.flatMap((block) => linesOf(db, block)),
    })
  })
}

export function listReceipts(access: ReadAccess, filter: z.output<typeof inputs.receiptsOptions>): Receipt[] {
  const { db } = access
  const labels = labelsOf(access)
  const marked = passageMarks(db)
  const isRetracted = ({ ref, text, retracted }: LineRow): boolean => {
    const own = marked.get(ref ?? '')?.filter(({ mark }) => mark === 'retracted') ?? []
    const shown = own.length > 0 ? passagesShown(withoutControlCodes(findEntry(db, ref!)?.text ?? ''), text) : []
    return retracted || shown.some((span) => own.some((passage) => overlaps(passage, span)))
  }
  return latestReceipts(db, { ...filter, workspace: pathOf(db, filter.workspace) }).map(
    ({ ref, question, workspace, ...row }) => ({
      ...row,
      workspaceLabel: labels.get(workspace ?? '') ?? null,
      question:
        question === null ? null : { ref, text: withoutControlCodes(question).slice(0, LISTED_CHARS).toWellFormed() },
      blocks: Array.from(
        Map.groupBy(linesOfReceipt(db, row.key), ({ block }) => block),
        ([kind, lines]) => ({
          kind,
          lines: lines.map((line) => ({ ...line, retracted: isRetracted(line) })),
        }),
      ),
    }),
  )
}
