// Merges a backup's facts, which get no more trust than a model's answer.
import { requestScrub } from '../archive/scrub.ts'
import { isSupported } from '../facts/answer.ts'
import { maskedFields } from '../facts/save.ts'
import { reindex } from '../indexing/derive.ts'
import type { Entry } from '../model.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { entryWithId } from '../store/entries.ts'
import { blankFact, insertFact } from '../store/facts.ts'
import type { Row } from './rows.ts'

type FactRow = Extract<Row, { type: 'fact' }>

/** A removal wins. A fact is left out with any message that it rests on. Returns how many changed the store. */
export function mergeFacts({ db, masker }: WriteAccess, rows: FactRow[], foreignIds?: Set<string>): number {
  const entryOf = (id: string): Entry | undefined => (foreignIds?.has(id) ? undefined : entryWithId(db, id))

  function merge({ id, fields, ...row }: FactRow, source: Entry): boolean {
    if (!fields && blankFact(db, id) !== undefined) {
      requestScrub(db)
      return true
    }
    const basis = fields ? [source, ...row.basis.map(entryOf)] : []
    if (!basis.every((entry) => entry !== undefined) || (fields && !isSupported(fields, source))) return false
    return insertFact(db, {
      id,
      source: source.key,
      fields: fields && maskedFields(masker, fields),
      basis: basis.map(({ key }) => key),
      outdates: row.outdates.flatMap(({ older, value }) => {
        const entry = entryOf(older)
        return entry ? { older: entry.key, value } : []
      }),
    })
  }

  const changed = rows.flatMap((row) => {
    const source = entryOf(row.source)
    return source && merge(row, source) ? source.key : []
  })
  reindex(db, changed)
  return changed.length
}
