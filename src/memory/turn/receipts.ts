import * as inputs from '../../inputs.ts'
import type { Block } from '../../model.ts'
import type { Db } from '../../store/db.ts'
import { keyOfId } from '../../store/entries.ts'
import { hasTombstone } from '../../store/erase.ts'
import { insertReceipt, latestReceipts, linesOfReceipt, type NewReceipt } from '../../store/receipts.ts'
import type { Receipt, TurnReport } from '../../views.ts'
import type { Core } from '../core.ts'
import { labelsOf } from '../preferences.ts'
import { pathOf } from '../workspace.ts'
import { enterSession, isOnRecord } from '../write/recording.ts'

/** A line whose entry has been forgotten since the turn is left out. */
function linesOf(db: Db, { kind, text, items }: Block): NewReceipt['lines'] {
  return text.split('\n').flatMap((line): NewReceipt['lines'] => {
    const item = items.find(({ ref }) => line.startsWith(`[${ref}]`))
    const entry = item ? keyOfId(db, item.id) : null
    return line === '' || entry === undefined ? [] : [{ block: kind, text: line, entry, why: item?.why ?? null }]
  })
}

export async function saveReceipt(core: Core, { session, blocks, silence, ...report }: TurnReport): Promise<void> {
  const { db } = core
  const fields = inputs.parse(inputs.session, session)
  await db.write(() => {
    if (!isOnRecord(db, fields) || hasTombstone(db, report.messageId)) return
    insertReceipt(db, {
      ...report,
      session: enterSession(core, fields).id,
      milliseconds: Math.round(report.milliseconds),
      tokens: blocks.reduce((sum, { tokens }) => sum + tokens, 0),
      silence: silence ?? blocks.find(({ kind }) => kind === 'recall')?.silence ?? null,
      lines: blocks.flatMap((block) => linesOf(db, block)),
    })
  })
}

export function receipts(core: Core, options: unknown = {}): Receipt[] {
  const filter = inputs.parse(inputs.receiptsOptions, options)
  const labels = labelsOf(core)
  return latestReceipts(core.db, { ...filter, workspace: pathOf(core.db, filter.workspace) }).map(
    ({ ref, question, workspace, ...row }) => ({
      ...row,
      workspaceLabel: labels.get(workspace ?? '') ?? null,
      question: question === null ? null : { ref, text: question },
      blocks: Array.from(
        Map.groupBy(linesOfReceipt(core.db, row.key), ({ block }) => block),
        ([kind, lines]) => ({ kind, lines }),
      ),
    }),
  )
}
