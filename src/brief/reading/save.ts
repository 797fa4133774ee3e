// Checks each item of an answer against what the model was sent, and stores those that pass.
import type { Entry } from '../../model/entry.ts'
import { type Fact, type FactFields, isRule, latestOf, reportOf, withPredecessors } from '../../model/fact.ts'
import { LIMITS } from '../../model/limits.ts'
import type { WriteAccess } from '../../policy/admission.ts'
import type { Db } from '../../store/db.ts'
import { entriesByKey, entryWithId } from '../../store/entries.ts'
import { findFact } from '../../store/facts.ts'
import { type Answer, type Citation, hasQuote, isSupported } from './answer.ts'
import { type BasisFinder, basisFinder } from './basis.ts'
import { FactWriter, mayReplace } from './fact-writer.ts'
import { aliasOf, type Contents, writtenAliasOf } from './prompt.ts'

const MOST_CITATIONS = 5

type Item<List extends Exclude<keyof Answer, 'handover'>> = NonNullable<Answer[List][number]>

/** What a prompt had, as it is stored now. */
interface Sent {
  messages: Entry[]
  /** The ids of the known facts, by alias. */
  known: Map<string, string>
  /** The same, of the instruction files' lines. */
  written: Map<string, string>
  basisOf: BasisFinder
}

function sentOf(db: Db, contents: Contents): Sent {
  const messages = [contents.lead ?? [], contents.messages].flat().map((id) => entryWithId(db, id)!)
  const facts = [contents.known, contents.handover ?? []].flat().map((id) => findFact(db, id)!)
  return {
    messages,
    known: new Map(contents.known.map((id, at) => [aliasOf(at), id])),
    written: new Map(contents.written?.map((id, at) => [writtenAliasOf(at), id])),
    basisOf: basisFinder(db, messages[0]?.workspace ?? facts[0]!.workspace, messages, facts),
  }
}

/** Each method returns whether its item passed. */
class AnswerSaver {
  readonly writer: FactWriter
  readonly #db: Db
  readonly #sent: Sent

  constructor(access: WriteAccess, sent: Sent) {
    this.writer = new FactWriter(access)
    this.#db = access.db
    this.#sent = sent
  }

  #cited({ ref, quote }: Citation): Entry | undefined {
    return this.#sent.messages.find((message) => message.ref === ref && hasQuote(message, quote))
  }

  /** As they are now, since an earlier item may have changed what they replace. */
  #known(aliases: string[]): Fact[] {
    return [...new Set(aliases)].flatMap((alias) => findFact(this.#db, this.#sent.known.get(alias) ?? '') ?? [])
  }

  #sourceOf(fact: Fact): Entry {
    return entriesByKey(this.#db, [fact.source])[0]!
  }

  fact({ ref, quote, also, replaces, ...given }: Item<'facts'>): boolean {
    if (!this.#cited({ ref, quote })) return false
    const citations = [{ ref, quote }, ...also.slice(0, MOST_CITATIONS)].flatMap((citation) => {
      const message = citation && this.#cited(citation)
      return message ? [{ message, quote: citation.quote }] : []
    })
    const main = citations.find((citation) => isSupported({ ...given, quote: citation.quote }, citation.message))
    if (!main) return false

    const others = citations.filter((citation) => citation !== main)
    const fields: FactFields = { ...given, quote: main.quote }
    if (others.length > 0) fields.also = others.map((other) => ({ id: other.message.id, quote: other.quote }))
    const { earlier = [], rest = [] } = Object.groupBy(this.#known(replaces), (old) =>
      mayReplace(this.#db, main.message, old) ? 'earlier' : 'rest',
    )
    fields.always ??= earlier.some((old) => old.fields.always) || undefined
    const basis = this.#sent.basisOf(
      fields,
      citations.map(({ message }) => message.key),
    )
    const fact = this.writer.write(main.message, fields, { basis, targets: withPredecessors(earlier) })
    // History may be read after newer work. Where the model finds the two at odds, the newer stands.
    if (fact) for (const other of rest) this.writer.link(other, fact)
    return true
  }

  /** The user's words about a known fact or a written line. */
  #remark(kind: 'repeat' | 'contradiction', target: string | undefined, citation: Citation): boolean {
    const message = this.#cited(citation)
    const fields = reportOf(kind, citation.quote)
    if (!target || !message || !isSupported(fields, message)) return false
    this.writer.write(message, fields, { basis: [message.key], targets: [target] })
    return true
  }

  repeat({ id, ...citation }: Item<'repeats'>): boolean {
    return this.#remark('repeat', this.#known([id])[0]?.id, citation)
  }

  contradiction({ id, ...citation }: Item<'contradicts'>): boolean {
    return this.#remark('contradiction', this.#sent.written.get(id), citation)
  }

  retirement({ id, ...citation }: Item<'retires'>): boolean {
    const [fact] = this.#known([id])
    const message = this.#cited(citation)
    if (!fact || !message || !mayReplace(this.#db, message, fact)) return false
    const links = { basis: [message.key], targets: withPredecessors([fact]) }
    this.writer.write(message, reportOf('retirement', citation.quote), links)
    return true
  }

  /** It cites the last message that was read. */
  handover({ done, open }: NonNullable<Answer['handover']>): void {
    const last = this.#sent.messages.at(-1)
    const fields = { ...reportOf('handover'), statement: done, open }
    if (last) this.writer.write(last, fields, { basis: this.#sent.basisOf(fields, [last.key]), targets: [] })
  }

  /** The merged fact has the quotation of the latest, and rests on all that any of them did. */
  merge({ ids, statement }: Item<'merges'>): boolean {
    const facts = this.#known(ids)
    if (facts.length < 2 || facts.some(isRule) !== facts.every(isRule)) return false
    const latest = latestOf(facts)
    const all = facts.map(({ fields }) => fields)
    const unionOf = (list: 'entities' | 'commands' | 'paths'): string[] =>
      [...new Set([latest.fields, ...all].flatMap((fields) => fields[list] ?? []))].slice(0, LIMITS.listedWords)
    const fields = {
      ...latest.fields,
      statement,
      merged: facts.flatMap((fact) => [fact.id, ...(fact.fields.merged ?? [])]).sort(),
      always: all.some(({ always }) => always),
      entities: unionOf('entities'),
      commands: unionOf('commands'),
      paths: unionOf('paths'),
    }
    const basis = this.#sent.basisOf(
      fields,
      facts.flatMap((fact) => fact.basis),
    )
    this.writer.write(this.#sourceOf(latest), fields, { basis, targets: withPredecessors(facts), tidied: true })
    return true
  }

  /** Tidying sees none of the user's words, so only a rule ends a rule. */
  moot({ id, by }: Item<'moot'>): boolean {
    const [earlier, later] = this.#known([id, by])
    return !!earlier && !!later && (isRule(later) || !isRule(earlier)) && this.writer.link(later, earlier)
  }

  conflict({ ids }: Item<'conflicts'>): boolean {
    const rules = this.#known(ids).filter(isRule)
    if (rules.length < 2) return false
    const source = this.#sourceOf(latestOf(rules))
    this.writer.write(source, reportOf('conflict'), { basis: [source.key], targets: rules.map(({ id }) => id).sort() })
    return true
  }
}

/** Call inside a transaction, and only if nothing has been erased since the prompt was made. */
export function saveAnswer(
  access: WriteAccess,
  contents: Contents,
  answer: Answer,
): { facts: number; rejected: number } {
  const saver = new AnswerSaver(access, sentOf(access.db, contents))
  const facts = answer.facts.map((item) => !!item && saver.fact(item))
  const others = [
    ...answer.repeats.map((item) => !!item && saver.repeat(item)),
    ...answer.retires.map((item) => !!item && saver.retirement(item)),
    ...answer.contradicts.map((item) => !!item && saver.contradiction(item)),
    // Before the merges, which take over what their facts have replaced.
    ...answer.moot.map((item) => !!item && saver.moot(item)),
    ...answer.merges.map((item) => !!item && saver.merge(item)),
    ...answer.conflicts.map((item) => !!item && saver.conflict(item)),
  ]
  if (answer.handover) saver.handover(answer.handover)
  saver.writer.finish()
  return { facts: facts.filter(Boolean).length, rejected: [...facts, ...others].filter((passed) => !passed).length }
}
