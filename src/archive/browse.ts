// The timeline, and one entry among its neighbours.
import type { z } from 'zod'
import type * as inputs from '../inputs.ts'
import { viewerOf, visibleByKey, visibleTo } from '../policy/visibility.ts'
import { chainOf } from '../store/corrections.ts'
import { latestEntries } from '../store/entries.ts'
import { neighbourKeys } from '../store/neighbours.ts'
import type { EntryView, Page, Reading } from '../views.ts'
import { pathOf } from './paths.ts'
import { requireEntry, viewsOf } from './views.ts'
import type { ReadAccess } from './workspaces.ts'

const NEIGHBOURS = { count: 3, milliseconds: Number.MAX_SAFE_INTEGER }
const LONGEST_CHAIN = 50

export function recent(
  access: ReadAccess,
  { limit, cursor, ...filter }: z.output<typeof inputs.recentOptions>,
): Page<EntryView> {
  const { db } = access
  const [time, key] = cursor?.split('-').map(Number) ?? []
  const before = cursor ? { time: time!, key: key! } : undefined
  const viewer = viewerOf(false, pathOf(db, filter.workspace))
  const entries = latestEntries(db, { ...filter, workspace: viewer.workspace }, limit + 1, before)
  const last = entries.length > limit ? entries[limit - 1] : undefined
  return {
    records: viewsOf(access, viewer, visibleTo(db, viewer, entries.slice(0, limit))),
    cursor: last ? `${last.time}-${last.key}` : null,
  }
}

export function read(
  access: ReadAccess,
  name: string,
  { offset, length, forModel }: z.output<typeof inputs.readOptions>,
): Reading {
  const { db } = access
  const viewer = viewerOf(forModel)
  const entry = requireEntry(db, viewer, name)
  const viewsByKey = (keys: number[]): EntryView[] => viewsOf(access, viewer, visibleByKey(db, viewer, keys))
  const { before, after } = neighbourKeys(db, entry.key, NEIGHBOURS)
  const chain = viewsByKey(chainOf(db, entry.key, LONGEST_CHAIN)).sort((a, b) => b.time - a.time)

  // A page does not end between the halves of a character.
  const page = entry.text.slice(offset, offset + length).replace(/[\ud800-\udbff]$/, '')
  const end = offset + page.length
  return {
    record: { ...viewsOf(access, viewer, [entry])[0]!, text: page.toWellFormed() },
    offset,
    nextOffset: end < entry.text.length ? end : null,
    before: viewsByKey(before.reverse()),
    after: viewsByKey(after),
    chain: chain.length > 1 ? chain : [],
  }
}
