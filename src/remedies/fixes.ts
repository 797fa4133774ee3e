// The fix that a model has noted for an error.
import type { FactsInForce } from '../brief/in-force.ts'
import { type Fact, wordsOfFact } from '../model/fact.ts'
import { rankFacts, unweighted } from '../search/facts.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey } from '../store/entries.ts'
import { exchangeAround } from '../store/exchanges.ts'
import {
  isNamedIn,
  isPasteOf,
  isProse,
  isSameError,
  latinNamesOf,
  nameOf,
  type Signature,
  signatureOf,
} from '../text/errors.ts'
import { tokenize } from '../text/tokenize.ts'

const MOST_TRIED = 8

/** It shares words with the error, and either spells it out, or was drawn from an exchange that had it. `failures` are the keys of results that did. */
export function fixFor(db: Db, facts: FactsInForce, error: Signature, failures: number[]): Fact | undefined {
  const terms = unweighted(tokenize(nameOf(error)))
  const requests = new Set(failures.map((key) => exchangeAround(db, key)?.request))
  // A person's own opening words, such as "I get this error:", are the same for every error.
  const isAlike = isProse(error.lines[0]) ? isSameError : isPasteOf
  const names = latinNamesOf(error.lines[0])
  const hasOneOfItsNames = ({ fields }: Fact): boolean =>
    names.length === 0 || names.some((name) => wordsOfFact(fields).toLowerCase().includes(name))
  function hadError(key: number): boolean {
    const request = exchangeAround(db, key)?.request
    if (!request) return false
    const pasted = signatureOf(entriesByKey(db, [request])[0]!.text)
    return requests.has(request) || (!!pasted && isAlike(pasted, error))
  }
  return rankFacts(terms, facts.catalogue)
    .values()
    .map(({ fact }) => fact)
    .filter((fact) => fact.fields.kind === 'fix' && facts.stands(fact))
    .filter(hasOneOfItsNames)
    .take(MOST_TRIED)
    .find((fact) => isNamedIn(wordsOfFact(fact.fields), error) || hadError(fact.source))
}
