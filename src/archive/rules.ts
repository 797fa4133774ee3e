// A person's judgement of a suggested rule.
import type { z } from 'zod'
import type { Config } from '../config.ts'
import { MemoryError } from '../errors.ts'
import * as inputs from '../inputs.ts'
import { message, ofField } from '../messages/message.ts'
import type { Entry } from '../model.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { viewerOf } from '../policy/visibility.ts'
import { RULE_WEIGHTS } from '../rules/rank.ts'
import { type Place, type Quoted, type Suggestion, suggestionsFor } from '../rules/suggest.ts'
import type { Db } from '../store/db.ts'
import { listPaths } from '../store/folders.ts'
import { setSetting } from '../store/settings.ts'
import type { SuggestedRule } from '../views.ts'
import { writeNote } from './notes.ts'
import { pathOf } from '../workspaces/places.ts'
import { requireEntry } from './views.ts'
import { labelsOf, type ReadAccess } from '../workspaces/labels.ts'

const MOST = { listed: 20, workspaces: 20, sources: 5 }

const idOf = ({ entry, start }: Quoted): string => `${entry.ref}-${start}`

const suggestionsIn = (db: Db, workspace: string): Suggestion[] =>
  suggestionsFor(db, { audience: 'block', workspace, now: Date.now() }, () => RULE_WEIGHTS.listed)

/** The best first. Without a workspace, of the largest few. */
export function listSuggestions(access: ReadAccess & { config: Config }, workspace?: string): SuggestedRule[] {
  const { db, config } = access
  if (!config.suggestRules) return []
  const labels = labelsOf(access)
  const paths = workspace ? [pathOf(db, workspace)] : [...new Set(listPaths(db).map(({ main }) => main))]
  const sourceOf = ({ entry: { ref, time }, text }: Quoted): SuggestedRule['sources'][0] => ({ ref, time, text })
  return paths
    .slice(0, MOST.workspaces)
    .flatMap((path) => suggestionsIn(db, path))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST.listed)
    .map(({ quoted, restatements, reversal }) => ({
      id: idOf(quoted),
      text: quoted.text,
      summary: quoted.summary ?? null,
      workspace: quoted.entry.workspace!,
      workspaceLabel: labels.get(quoted.entry.workspace!) ?? null,
      sources: restatements.slice(0, MOST.sources).map(sourceOf),
      reversal: reversal ? sourceOf(reversal) : null,
    }))
}

function requireSuggestion(db: Db, id: string): Suggestion {
  const { workspace } = requireEntry(db, viewerOf(false), id.split('-')[0]!, 'id')
  const found = suggestionsIn(db, workspace ?? '').find(({ restatements }) =>
    restatements.some((said) => idOf(said) === id),
  )
  if (!found) throw new MemoryError('not_found', ofField('id', message('noSuchId', { id })))
  return found
}

/** Each restatement is named, so that the dismissal outlasts the forgetting of any one. */
const dismiss = (db: Db, { restatements }: Suggestion): Promise<void> =>
  db.write(() => {
    for (const said of restatements)
      setSetting(db, 'dismissal', idOf(said), { ref: said.entry.ref, start: said.start, end: said.end } satisfies Place)
  })

export const dismissSuggestion = (db: Db, id: string): Promise<void> => dismiss(db, requireSuggestion(db, id))

export async function keepSuggestion(
  access: WriteAccess,
  { id, text, everywhere }: z.output<typeof inputs.keeping>,
): Promise<Entry> {
  const suggestion = requireSuggestion(access.db, id)
  const { entry, text: said } = suggestion.quoted
  const workspace = everywhere ? undefined : entry.workspace!
  const note = await writeNote(
    access,
    inputs.note.parse({ text: text ?? said, workspace, slot: 'rules', cites: [entry.ref] }),
  )
  await dismiss(access.db, suggestion)
  return note
}
