// A fact is erased with whatever lent it a word. What its own message said is still true, and must not be lost.
import { type Fact, isStatement, reportOf } from '../model/fact.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey } from '../store/entries.ts'
import { exchangeAround } from '../store/exchanges.ts'
import { reopenRequest } from '../store/extraction.ts'
import { saveFact } from '../store/facts.ts'
import { hashOf } from '../store/ids.ts'
import { spanOfQuote } from '../text/sentences.ts'

/** For facts that have just been erased. Their sources are read again, and what their words replaced stays ended. */
export function relearn(db: Db, lost: Fact[]): void {
  for (const { id, source, fields, targets } of lost.filter((fact) => isStatement(fact) && !fact.fields.merged)) {
    const [entry] = entriesByKey(db, [source])
    if (!entry) continue
    reopenRequest(db, exchangeAround(db, source)?.request ?? source)
    if (targets.length === 0 || !spanOfQuote(entry.text, fields.quote)) continue
    saveFact(db, {
      id: hashOf(`${id} retirement`),
      source,
      fields: reportOf('retirement', fields.quote),
      basis: [source],
      targets,
    })
  }
}
