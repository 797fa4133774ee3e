// The learned rules as a person sees them, and keeps or dismisses them.
import type { z } from 'zod'
import { writeNote } from '../archive/notes.ts'
import type { Config } from '../config.ts'
import { MemoryError } from '../errors.ts'
import * as inputs from '../inputs.ts'
import { message, ofField } from '../messages/message.ts'
import { type Entry, type Fact, isRule } from '../model.ts'
import type { WriteAccess } from '../policy/admission.ts'
import type { Db } from '../store/db.ts'
import { findEntry } from '../store/entries.ts'
import { findFact } from '../store/facts.ts'
import { setSetting } from '../store/settings.ts'
import type { LearnedRule } from '../views.ts'
import { labelsOf, type ReadAccess } from '../workspaces/labels.ts'
import { pathOf } from '../workspaces/places.ts'
import { type Dismissal, factsIn, spanOfFact } from './in-force.ts'
import { leadingFacts } from './leading.ts'

const MOST = { listed: 200, sources: 5 }

/** The weightiest first. */
export function listRules(access: ReadAccess & { config: Config }, given?: string): LearnedRule[] {
  const { db, config } = access
  if (!config.suggestRules) return []
  const labels = labelsOf(access)
  const workspace = pathOf(db, given)
  const facts = factsIn(db, workspace)
  return leadingFacts(db, facts, workspace)
    .values()
    .filter((fact) => isRule(fact) && !facts.isDismissed(fact) && facts.holds(fact))
    .take(MOST.listed)
    .map((rule) => ({
      id: rule.id,
      text: rule.fields.quote,
      summary: rule.fields.statement,
      workspace: rule.workspace,
      workspaceLabel: labels.get(rule.workspace) ?? null,
      sources: [rule, ...facts.repeatsOf(rule)]
        .sort((a, b) => b.time - a.time)
        .slice(0, MOST.sources)
        .map(({ ref, time, fields }) => ({ ref, time, text: fields.quote })),
      conflicts: facts.conflictsOf(rule).map(({ fields }) => fields.statement),
    }))
    .toArray()
}

function requireRule(db: Db, id: string): Fact {
  const rule = findFact(db, id)
  if (rule && isRule(rule) && !factsIn(db, rule.workspace).isDismissed(rule)) return rule
  throw new MemoryError('not_found', ofField('id', message('noSuchId', { id })))
}

/** The reading model still knows it, so saying it again does not bring it back. */
export function dismissRule(db: Db, id: string, kept = false): Promise<void> {
  return db.write(() => {
    const rule = requireRule(db, id)
    const span = spanOfFact(db, rule) ?? { start: 0, end: 0 }
    setSetting(db, 'dismissal', id, { ref: rule.ref, ...span, fact: id, kept } satisfies Dismissal)
  })
}

/** Writes a standing note in its place. */
export async function keepRule(
  access: WriteAccess,
  { id, text, everywhere }: z.output<typeof inputs.keeping>,
): Promise<Entry> {
  const { fields, ref } = requireRule(access.db, id)
  const note = inputs.note.parse({ text: text ?? fields.statement, slot: 'rules', cites: [ref] })
  const written = await writeNote(access, note, { source: everywhere ? undefined : findEntry(access.db, ref) })
  await dismissRule(access.db, id, true)
  return written
}
