import * as inputs from '../../inputs.ts'
import type { Entry } from '../../model.ts'
import { keyOf } from '../../posting.ts'
import { chainOf } from '../../store/corrections.ts'
import { entriesByKey, latestEntries } from '../../store/entries.ts'
import { surroundingsOf } from '../../store/surroundings.ts'
import type { EntryView, Page, Reading } from '../../views.ts'
import type { Core } from '../core.ts'
import { pathOf } from '../workspace.ts'
import { requireEntry, viewOf, viewsOf } from './present.ts'

const NEIGHBOURS = { count: 3, milliseconds: Number.MAX_SAFE_INTEGER, tools: true }
const LONGEST_CHAIN = 50

export function recent(core: Core, options: unknown = {}): Page<EntryView> {
  const { limit, cursor, ...filter } = inputs.parse(inputs.recentOptions, options)
  const [time, key] = cursor?.split('-').map(Number) ?? []
  const before = cursor ? { time: time!, key: key! } : undefined
  const entries = latestEntries(core.db, { ...filter, workspace: pathOf(core.db, filter.workspace) }, limit + 1, before)
  const last = entries.length > limit ? entries[limit - 1] : undefined
  return { records: viewsOf(core, entries.slice(0, limit)), cursor: last ? `${last.time}-${last.key}` : null }
}

export function read(core: Core, name: string, options: unknown = {}): Reading {
  const { offset, length, forModel } = inputs.parse(inputs.readOptions, options)
  const entry = requireEntry(core, name, { forModel })
  const visible = (keys: number[]): Entry[] =>
    entriesByKey(core.db, keys).filter((other) => !forModel || !other.neverInject)
  const { before, after } = surroundingsOf(core.db, entry.key, NEIGHBOURS)
  const chain = visible(chainOf(core.db, entry.key, LONGEST_CHAIN)).sort((a, b) => b.time - a.time)

  // A page does not end between the halves of a character.
  const page = entry.text.slice(offset, offset + length).replace(/[\ud800-\udbff]$/, '')
  const end = offset + page.length
  return {
    record: { ...viewOf(core, entry), text: page.toWellFormed() },
    offset,
    nextOffset: end < entry.text.length ? end : null,
    before: viewsOf(core, visible(before.map(keyOf).reverse())),
    after: viewsOf(core, visible(after.map(keyOf))),
    chain: chain.length > 1 ? viewsOf(core, chain) : [],
  }
}
