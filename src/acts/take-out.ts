// What must follow when text is taken out of the store, whether whole entries or passages.
import { dependentsOf, reindex } from '../indexing/derive.ts'
import type { Entry } from '../model/entry.ts'
import type { Fact } from '../model/fact.ts'
import type { Db } from '../store/db.ts'
import { deleteFacts } from '../store/facts.ts'
import { requestScrub } from '../store/scrub.ts'
import { noteForgottenPhrases } from './phrases.ts'
import { relearn } from './relearn.ts'

interface Removal {
  entries: Entry[]
  /** The facts that go with the text. */
  facts: Fact[]
  takesPhrase: (phrase: string) => boolean
}

/** `change` deletes or rewrites the entries. Call inside a transaction. */
export function takeOut(db: Db, { entries, facts, takesPhrase }: Removal, change: () => void): void {
  const dependents = dependentsOf(db, entries).filter((key) => !entries.some((entry) => entry.key === key))
  noteForgottenPhrases(db, takesPhrase)
  deleteFacts(db, facts)
  change()
  relearn(db, facts)
  reindex(db, dependents)
  requestScrub(db)
}
