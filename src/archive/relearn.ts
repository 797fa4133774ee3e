// A fact is erased with any message that lent it a word. What its own message said is still true, and must not be lost.
import { isStatement } from '../model.ts'
import type { Db } from '../store/db.ts'
import { exchangeAround } from '../store/exchanges.ts'
import { reopenRequest } from '../store/extraction.ts'
import { factsFrom, saveFact, sourcesRestingOn } from '../store/facts.ts'
import { hashOf } from '../store/ids.ts'

/** Call before these entries are erased. Their facts' other sources are read again, and what they replaced stays ended. */
export function relearnWithout(db: Db, erased: number[]): void {
  const surviving = sourcesRestingOn(db, erased).filter((key) => !erased.includes(key))
  const lost = factsFrom(db, surviving).filter(
    (fact) => isStatement(fact) && !fact.fields.merged && fact.basis.some((key) => erased.includes(key)),
  )
  for (const { id, source, fields, targets } of lost) {
    reopenRequest(db, exchangeAround(db, source)?.request ?? source)
    if (targets.length === 0) continue
    saveFact(db, {
      id: hashOf(`${id} retirement`),
      source,
      fields: { kind: 'retirement', statement: '', entities: [], quote: fields.quote },
      basis: [source],
      targets,
    })
  }
}
