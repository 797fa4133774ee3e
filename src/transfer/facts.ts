// Merges a backup's facts, which get no more trust than a model's answer.
import { eraseFact } from '../acts/remove-fact.ts'
import { reindex } from '../indexing/derive.ts'
import type { Entry } from '../model/entry.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { hasQuote, isSupported } from '../brief/reading/answer.ts'
import { maskedFields } from '../brief/reading/fact-writer.ts'
import { entryWithId } from '../store/entries.ts'
import { saveFact, saveRemovedFact } from '../store/facts.ts'
import type { Row } from './rows.ts'

type FactRow = Extract<Row, { type: 'fact' }>

/** A removal wins. A fact is left out with any message that it rests on. Returns how many are new or removed. */
export function mergeFacts({ db, masker }: WriteAccess, rows: FactRow[], foreignIds?: Set<string>): number {
  const entryOf = (id: string): Entry | undefined => (foreignIds?.has(id) ? undefined : entryWithId(db, id))

  function merge({ id, fields, targets, tidied, ...row }: FactRow, source: Entry): boolean {
    if (!fields) return eraseFact(db, id) || saveRemovedFact(db, id, source.key)
    const also = fields.also ?? []
    const basis = [source, ...row.basis.map(entryOf), ...also.map((citation) => entryOf(citation.id))]
    if (!basis.every((entry) => entry !== undefined) || !isSupported(fields, source)) return false
    if (!also.every((citation) => hasQuote(entryOf(citation.id)!, citation.quote))) return false
    return saveFact(db, {
      id,
      source: source.key,
      fields: maskedFields(masker, fields),
      basis: basis.map(({ key }) => key),
      targets,
      tidied,
      outdates: row.outdates.flatMap(({ older, value }) => {
        const entry = entryOf(older)
        return entry ? { older: entry.key, value } : []
      }),
    })
  }

  const changed = rows.flatMap((row) => {
    const source = entryOf(row.source)
    return source && !source.note && merge(row, source) ? source.key : []
  })
  reindex(db, changed)
  return changed.length
}
