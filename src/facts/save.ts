// Stores what a model's answer has, or gives its batch back.
import type { z } from 'zod'
import { invalid } from '../errors.ts'
import { reindex } from '../indexing/derive.ts'
import type * as inputs from '../inputs.ts'
import { message } from '../messages/message.ts'
import type { Entry, FactFields } from '../model.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { keyOf } from '../posting.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, entryWithId } from '../store/entries.ts'
import { deferRequests, markExtracted, releaseRequests } from '../store/extraction.ts'
import { factsFrom, insertFact, type NewFact } from '../store/facts.ts'
import { hashOf } from '../store/ids.ts'
import { scopeOf } from '../store/word-index.ts'
import { estimateTokens } from '../text/estimate.ts'
import type { Masker } from '../text/secrets/mask.ts'
import { tokenize, tokensOfPhrase } from '../text/tokenize.ts'
import { readAnswer } from './answer.ts'
import { spend } from './spending.ts'

const MOST = { searched: 30, outdated: 8 }

type Batch = z.output<typeof inputs.factBatch>

export function maskedFields(masker: Masker, fields: FactFields): FactFields {
  const mask = (text: string): string => masker.mask(text)
  const { statement, entities, supersedes } = fields
  return {
    ...fields,
    statement: mask(statement),
    entities: entities.map(mask),
    supersedes: supersedes && mask(supersedes),
  }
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

const storedOf = (db: Db, { ids }: Batch): Entry[] => ids.flatMap((id) => entryWithId(db, id) ?? [])
const requestsAmong = (messages: Entry[]): number[] =>
  messages.filter(({ source }) => source === 'user').map(({ key }) => key)

/** For a batch whose call failed. Its prompt still counts as spent, since it may have been billed. */
export const returnFactBatch = (db: Db, batch: Batch): Promise<void> =>
  db.writeUnsynced(() => deferRequests(db, requestsAmong(storedOf(db, batch)), Date.now()))

/** Throws `invalid` for an answer that cannot be read, once that has been counted. */
export async function saveFacts(
  { db, masker }: WriteAccess,
  batch: Batch,
  answer: string,
): Promise<{ facts: number; rejected: number }> {
  const saved = await db.write(() => {
    const messages = storedOf(db, batch)
    const requests = requestsAmong(messages)
    releaseRequests(db, requests)
    // If one was forgotten while the model read it, any fact may echo it. The rest are read again.
    const isWhole = messages.length === batch.ids.length
    const read = isWhole ? readAnswer(answer, messages) : { facts: [], rejected: 0 }
    spend(db, { tokens: Math.ceil(estimateTokens(answer)), rejected: read?.rejected ?? 1 })
    if (!read) {
      deferRequests(db, requests, Date.now())
      return undefined
    }

    if (isWhole) markExtracted(db, requests)
    const stored = read.facts.filter(({ source, fields: given, basis }) => {
      const fields = maskedFields(masker, given)
      return insertFact(db, {
        id: hashOf(`${source.id} ${fields.statement}`),
        source: source.key,
        fields,
        basis: basis.map(({ key }) => key),
        outdates: outdatedBy(db, fields, source),
      })
    })
    reindex(
      db,
      stored.map(({ source }) => source.key),
    )
    return { facts: stored.length, rejected: read.rejected }
  })
  if (!saved) throw invalid(message('badAnswer'))
  return saved
}
