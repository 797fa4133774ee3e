// The facts that bear on any task: the user's rules, and whatever else the model marked `always`.
import { type Fact, isRule } from '../model/fact.ts'
import type { Db } from '../store/db.ts'
import { latestSessions } from '../store/sessions.ts'
import type { FactsInForce } from './in-force.ts'

const WEIGHTS = { always: 1, rule: 1, repeats: 1, sessionsSince: -0.35 }
const COUNTED_SESSIONS = 400

/** The weightiest first, whether they hold or not. */
export function leadingFacts(db: Db, facts: FactsInForce, workspace: string | undefined): Fact[] {
  const leading = facts.catalogue.statements.filter((fact) => isRule(fact) || fact.fields.always)
  if (leading.length === 0) return []
  const ages = new Map(latestSessions(db, workspace, COUNTED_SESSIONS).map(({ id }, age) => [id, age]))

  function weightOf(fact: Fact): number {
    const repeats = facts.repeatsOf(fact)
    const age = Math.min(...[fact, ...repeats].map(({ session }) => ages.get(session) ?? COUNTED_SESSIONS))
    return (
      (fact.fields.always ? WEIGHTS.always : 0) +
      (isRule(fact) ? WEIGHTS.rule : 0) +
      WEIGHTS.repeats * Math.log1p(repeats.length) +
      WEIGHTS.sessionsSince * Math.log1p(age)
    )
  }
  return leading
    .map((fact) => ({ fact, weight: weightOf(fact) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ fact }) => fact)
}
