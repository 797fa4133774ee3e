// Stores what a model has written, and decides what it may replace.
import { reindex } from '../../indexing/derive.ts'
import type { Entry } from '../../model/entry.ts'
import {
  type Fact,
  type FactFields,
  isRule,
  latestOf,
  repeatsOf,
  withPredecessors,
  WORDED_FIELDS,
} from '../../model/fact.ts'
import { keyOf } from '../../model/posting.ts'
import type { WriteAccess } from '../../policy/admission.ts'
import type { Db } from '../../store/db.ts'
import { entriesByKey } from '../../store/entries.ts'
import { addTargets, factsFrom, factsNaming, findFact, type NewFact, saveFact } from '../../store/facts.ts'
import { hashOf } from '../../store/ids.ts'
import { scopeOf } from '../../store/word-index.ts'
import type { Masker } from '../../text/secrets/mask.ts'
import { tokenize, tokensOfPhrase } from '../../text/tokenize.ts'

const MOST = { searched: 30, outdated: 8 }

export function maskedFields(masker: Masker, fields: FactFields): FactFields {
  const masked = WORDED_FIELDS.flatMap((name) => {
    const words = fields[name]
    return words ? [[name, Array.isArray(words) ? words.map((word) => masker.mask(word)) : masker.mask(words)]] : []
  })
  return { ...fields, ...Object.fromEntries(masked) }
}

/** Earlier messages that have the old value, and another word of the statement or a fact of their own. */
function outdatedBy(db: Db, { supersedes, statement }: FactFields, source: Entry): NewFact['outdates'] {
  const old = tokensOfPhrase(supersedes ?? '')
  if (old.length === 0) return []
  const subject = new Set(tokensOfPhrase(statement)).difference(new Set(old))
  const scope = scopeOf(db, { workspace: source.workspace!, speechOnly: true, to: source.time })
  return entriesByKey(db, scope.matches(old, MOST.searched).postings.map(keyOf))
    .filter(({ key, text }) => tokenize(text).some((token) => subject.has(token)) || factsFrom(db, [key]).length > 0)
    .slice(0, MOST.outdated)
    .map(({ key }) => ({ older: key, value: old[0]! }))
}

/** The fact, or the user's repeat of it, that was said last. */
function lastSaid(db: Db, fact: Fact): Fact {
  const repeats = repeatsOf(fact, (id) => factsNaming(db, fact.workspace, id))
  return latestOf([...repeats, fact])
}

/** Only later words replace a fact, and only the user's replace a rule. */
export const mayReplace = (db: Db, { time, source }: Entry, fact: Fact): boolean =>
  time > lastSaid(db, fact).time && (source === 'user' || !isRule(fact))

/** Use one inside a transaction, and call `finish` before that ends. */
export class FactWriter {
  readonly #access: WriteAccess
  readonly #sources: number[] = []

  constructor(access: WriteAccess) {
    this.#access = access
  }

  /** Undefined if a person has removed the same fact before. */
  write(source: Entry, given: FactFields, links: Pick<NewFact, 'basis' | 'targets' | 'tidied'>): Fact | undefined {
    const { db, masker } = this.#access
    const fields = maskedFields(masker, given)
    const name = fields.statement ? [fields.statement, ...(fields.merged ?? [])] : [fields.kind, ...links.targets]
    const id = hashOf(`${source.id} ${name.join()}`)
    const targets = links.targets.filter((target) => target !== id)
    saveFact(db, { ...links, id, source: source.key, fields, targets, outdates: outdatedBy(db, fields, source) })
    this.#sources.push(source.key)
    return findFact(db, id)
  }

  /** Lets one stored fact replace another, if it may. */
  link(later: Fact, earlier: Fact): boolean {
    const { db } = this.#access
    const isAllowed = mayReplace(db, entriesByKey(db, [lastSaid(db, later).source])[0]!, earlier)
    if (isAllowed) addTargets(db, later.key, withPredecessors([earlier]))
    return isAllowed
  }

  finish(): void {
    reindex(this.#access.db, this.#sources)
  }
}
