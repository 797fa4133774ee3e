// The timeline, and one entry among its neighbours.
import type { z } from 'zod'
import type * as inputs from './inputs.ts'
import { viewerOf, visibleByKey, visibleTo } from '../policy/visibility.ts'
import { chainOf } from '../store/corrections.ts'
import { latestEntries, type Position } from '../store/entries.ts'
import { neighbourKeys } from '../store/neighbours.ts'
import { highlighted, offsetOfHit } from '../text/highlights.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import type { EntryView, Page, Reading } from './results.ts'
import { pathOf } from '../workspaces/places.ts'
import { requireEntry, viewsOf } from './entry-views.ts'
import type { ReadAccess } from '../workspaces/labels.ts'

const NEIGHBOURS = { count: 3, milliseconds: Number.MAX_SAFE_INTEGER }

function positionOf(cursor: string | undefined): Position | undefined {
  const [time, key] = cursor?.split('-').map(Number) ?? []
  return cursor ? { time: time!, key: key! } : undefined
}

/** Takes one entry more than a page holds, if there is one. */
const cursorOf = (entries: Position[], limit: number): string | null =>
  entries.length > limit ? `${entries[limit - 1]!.time}-${entries[limit - 1]!.key}` : null

export function recent(
  access: ReadAccess,
  { limit, cursor, ...filter }: z.output<typeof inputs.recentOptions>,
): Page<EntryView> {
  const { db } = access
  const viewer = viewerOf(false, pathOf(db, filter.workspace))
  const entries = latestEntries(db, { ...filter, workspace: viewer.workspace }, limit + 1, positionOf(cursor))
  return {
    records: viewsOf(access, viewer, visibleTo(db, viewer, entries.slice(0, limit))),
    cursor: cursorOf(entries, limit),
  }
}

export function read(
  access: ReadAccess,
  name: string,
  { offset: given, length, forModel, find }: z.output<typeof inputs.readOptions>,
): Reading {
  const { db } = access
  const viewer = viewerOf(forModel)
  const entry = requireEntry(db, viewer, name)
  const viewsByKey = (keys: number[]): EntryView[] => viewsOf(access, viewer, visibleByKey(db, viewer, keys))
  const { before, after } = neighbourKeys(db, entry.key, NEIGHBOURS)
  const chain = viewsOf(access, viewer, [entry, ...visibleTo(db, viewer, chainOf(db, entry))]).sort(
    (a, b) => b.time - a.time,
  )

  const hit = find && given === undefined ? offsetOfHit(entry.verbatim, find) : undefined
  const offset = given ?? Math.floor((hit ?? 0) / length) * length
  // A page does not end between the halves of a character.
  const page = entry.verbatim.slice(offset, offset + length).replace(/[\ud800-\udbff]$/, '')
  const end = offset + page.length
  return {
    record: { ...viewsOf(access, viewer, [entry])[0]!, text: page.toWellFormed() },
    offset,
    plainOffset: withoutControlCodes(entry.verbatim.slice(0, offset)).length,
    ...(find && {
      highlighted: highlighted(withoutControlCodes(page).toWellFormed(), find),
      hit: hit && withoutControlCodes(page.slice(0, hit - offset)).length,
    }),
    nextOffset: end < entry.verbatim.length ? end : null,
    before: viewsByKey(before.reverse()),
    after: viewsByKey(after),
    chain: chain.length > 1 ? chain : [],
  }
}
