// Entries as callers name and see them.
import { MemoryError } from '../../errors.ts'
import * as inputs from '../../inputs.ts'
import type { Entry, Statement } from '../../model.ts'
import { isExpired } from '../../retrieve/select.ts'
import { withCorrections } from '../../store/corrections.ts'
import { entriesByKey, findEntry, refOfKey, statedTimesOf } from '../../store/entries.ts'
import type { EntryView } from '../../views.ts'
import type { Core } from '../core.ts'
import { labelsOf } from '../preferences.ts'

/** How much of each text a list carries. */
const LISTED_CHARS = 4000

/** To the model, an entry marked never-inject does not exist. */
export function requireEntry({ db }: Core, name: string, { forModel = false, field = 'ref' } = {}): Entry {
  const entry = findEntry(db, inputs.parse(inputs.name, name))
  if (!entry || (forModel && entry.neverInject))
    throw new MemoryError('not_found', `${field}: nothing is stored as ${name}`)
  return entry
}

export function viewsOf(core: Core, entries: Entry[]): EntryView[] {
  const { db } = core
  const labels = labelsOf(core)
  const now = Date.now()
  return withCorrections(db, entries).map((statement) => {
    const { key, markedAt: _, corrections, ...entry } = statement
    const stated = statedTimesOf(db, key)
    return {
      ...entry,
      text: entry.text.slice(0, LISTED_CHARS).toWellFormed(),
      chars: entry.text.length,
      at: new Date(entry.time).toISOString(),
      workspaceLabel: labels.get(entry.workspace ?? '') ?? null,
      happened: stated.happened,
      holdsFrom: stated.holdsFrom ?? entry.time,
      holdsUntil: corrections.at(-1)?.newerTime ?? entry.note?.expiresAt ?? stated.holdsUntil,
      supersededBy: corrections[0] ? refOfKey(db, corrections[0].newer) : null,
      expired: isExpired(statement, now),
    }
  })
}

export const viewOf = (core: Core, entry: Entry): EntryView => viewsOf(core, [entry])[0]!

export const statementsOf = ({ db }: Core, keys: number[]): Statement[] => withCorrections(db, entriesByKey(db, keys))
