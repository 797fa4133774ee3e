// What has taken the place of the facts that were drawn from a quotation, or of a value in it.
import { FactsInForce } from '../brief/in-force.ts'
import type { Statement } from '../model/entry.ts'
import type { Fact } from '../model/fact.ts'
import type { Viewer } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { exchangeAround } from '../store/exchanges.ts'
import { factsOutdating, targetsRestingOn } from '../store/facts.ts'
import { tokenize, tokensOfPhrase } from '../text/tokenize.ts'

/** An excerpt is about a fact if either has this share of the other's words. */
const SAME_MATTER = 0.3

function isAbout({ fields }: Fact, excerpt: string): boolean {
  const quoted = new Set(tokensOfPhrase(excerpt))
  return [fields.quote, fields.statement].some((text) => {
    const own = new Set(tokensOfPhrase(text))
    return own.intersection(quoted).size >= SAME_MATTER * Math.max(1, Math.min(own.size, quoted.size))
  })
}

/** Gives a test of whether an excerpt still has a value that is taken to be outdated. */
export function hasValueIn(excerpt: string): (doubt: { value: string }) => boolean {
  let tokens: Set<string> | undefined
  return ({ value }) => (tokens ??= new Set(tokenize(excerpt))).has(value) || tokens.has(tokensOfPhrase(value)[0] ?? '')
}

/**
 * Facts and retirements, newest first. A request and its reply say the same, so a fact of either counts for both. For
 * a hand-over, `basis` has the other messages that it was drawn from.
 */
export function successorsOf(db: Db, viewer: Viewer, entry: Statement, excerpt: string, basis: number[] = []): Fact[] {
  if (entry.reinstated) return []
  const { request, closing } = exchangeAround(db, entry.key) ?? {}
  const named = targetsRestingOn(db, [entry.key, request ?? 0, closing ?? 0, ...basis])
  const outdating = factsOutdating(db, [entry.key, request ?? 0]).filter(hasValueIn(excerpt))
  if (named.length + outdating.length === 0) return []
  const facts = new FactsInForce(db, { ...viewer, workspace: entry.workspace ?? viewer.workspace })
  const ofTargets = named
    .flatMap((id) => facts.catalogue.byId.get(id) ?? [])
    .filter((fact) => isAbout(fact, excerpt))
    .flatMap((fact) => (fact.fields.kind === 'repeat' ? facts.targetsOf(fact) : fact))
    .flatMap((fact) => facts.successorOf(fact) ?? [])
  const ofValues = outdating
    .flatMap(({ id }) => facts.catalogue.byId.get(id) ?? [])
    .filter((fact) => facts.endsItsTargets(fact))
    .map((fact) => facts.successorOf(fact) ?? fact)
  return [...new Set([...ofTargets, ...ofValues])]
    .filter(({ time }) => time > entry.time)
    .sort((a, b) => b.time - a.time)
}
