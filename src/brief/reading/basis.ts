// What a model's words rest on: its citations, and whatever in the prompt lent it a telling word.
import type { Entry } from '../../model/entry.ts'
import { type Fact, type FactFields, wordsOfFact } from '../../model/fact.ts'
import { isTopical, termsOf } from '../../search/terms.ts'
import type { Db } from '../../store/db.ts'
import { scopeOf } from '../../store/word-index.ts'
import { tokenize, tokensOfPhrase } from '../../text/tokenize.ts'

/** A word tells something if no more of the workspace's messages have it than this count, or this share. */
const TELLING = { count: 12, share: 0.005 }
/** A message with this share of a statement's words says it too, however ordinary they are. */
const SAYS_IT = 0.7

interface Lender {
  tokens: Set<string>
  /** Keys of the messages that it is, or rests on. */
  basis: number[]
}

/** Gives, for what a model wrote and the keys of the messages that it cited, the keys of all that it rests on. */
export type BasisFinder = (fields: FactFields, cited: number[]) => number[]

export function basisFinder(db: Db, workspace: string, messages: Entry[], facts: Fact[]): BasisFinder {
  const said = messages.map(({ key, text }) => ({ tokens: new Set(tokenize(text)), basis: [key] }))
  const known = facts.map(({ fields, basis }) => ({ tokens: new Set(tokenize(wordsOfFact(fields))), basis }))
  known.sort((a, b) => a.basis.length - b.basis.length)
  const scope = scopeOf(db, { workspace, speechOnly: true })
  const most = Math.ceil(Math.max(TELLING.count, TELLING.share * scope.entries))
  const isTelling = (token: string): boolean => scope.matches([token], most + 1).postings.length <= most

  return (fields, cited) => {
    const own = said.filter(({ basis }) => cited.includes(basis[0]!))
    const stated = new Set(tokensOfPhrase(fields.statement))
    const lenders = said.filter(
      ({ tokens }) => stated.size > 0 && stated.intersection(tokens).size >= SAYS_IT * stated.size,
    )
    for (const { token } of termsOf(wordsOfFact(fields), new Map()).filter(isTopical)) {
      const has = ({ tokens }: Lender): boolean => tokens.has(token)
      if (own.some(has)) continue
      // An earlier fact is needed only for a word that nothing else explains, or each would soon rest on all the others.
      const holders = said.some(has) || lenders.some(has) ? said.filter(has) : known.filter(has).slice(0, 1)
      if (holders.length > 0 && isTelling(token)) lenders.push(...holders)
    }
    return [...new Set([...cited, ...lenders.flatMap(({ basis }) => basis)])]
  }
}
