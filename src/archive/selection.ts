// What is to be forgotten. A preview and the erasure both read it from here.
import type { z } from 'zod'
import type * as inputs from '../inputs.ts'
import type { Entry, Source } from '../model.ts'
import { viewerOf } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { countEntries, entriesAfter, keyOfId, lastKey, latestKeys } from '../store/entries.ts'
import { isForgotten } from '../store/exclusions.ts'
import type { Filter } from '../store/filter.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import { pathOf } from '../workspaces/places.ts'
import type { Maintenance } from './scrub.ts'
import { requireEntry } from './views.ts'

const STEP = { entries: 1000, chars: 1_000_000 }

export interface Selection {
  /** Undefined when entries were named one by one, or by their text. */
  range?: Filter
  source?: Source
  containing?: { text: string; within: Filter }
  /** Given back with the same selection, it leaves out whatever has been stored since. */
  asOf: string
  count(): number
  /** Some of those that are still stored. */
  keys(limit: number): number[]
  has(key: number): boolean
}

/** Where a text is in another, in any letter case. A tool's call has it as JSON spells it. */
export function finderOf(wanted: string): (text: string) => number {
  const escaped = JSON.stringify(wanted).slice(1, -1)
  const inAscii = escaped.replaceAll(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
  const spellings = new Set([wanted, escaped, inAscii].map((spelling) => spelling.toLowerCase()))
  return (text) => {
    const lower = text.toLowerCase()
    return (
      spellings
        .values()
        .map((spelling) => lower.indexOf(spelling))
        .find((at) => at >= 0) ?? -1
    )
  }
}

/** It reads every text whole, since the index has only words, and only part of a long output. */
function keysContaining({ db, background }: Maintenance, wanted: string, range: Filter): Promise<number[]> {
  const find = finderOf(wanted)
  const has = ({ text, note }: Entry): boolean =>
    [...new Set([text, withoutControlCodes(text)]), ...(note?.tags ?? [])].some((part) => find(part) >= 0)
  return background.track('search', countEntries(db, range), async (advance) => {
    const keys: number[] = []
    for (let after = 0, page; (page = entriesAfter(db, after, STEP, range)).length > 0; after = page.at(-1)!.key) {
      keys.push(...page.filter(has).map(({ key }) => key))
      await advance(page.length)
    }
    return keys.reverse()
  })
}

function listed(db: Db, keys: number[]): Pick<Selection, 'count' | 'keys' | 'has'> {
  const all = new Set(keys)
  const left = new Set(keys)
  function stored(limit: number): number[] {
    const found: number[] = []
    for (const key of left) {
      if (countEntries(db, { key }) === 0) left.delete(key)
      else if (found.push(key) === limit) break
    }
    return found
  }
  return { count: () => all.size, keys: stored, has: (key) => all.has(key) }
}

export async function selectionOf(
  maintenance: Maintenance,
  { id, ids = [], containing, workspace, session, asOf: given, ...narrowing }: z.output<typeof inputs.selection>,
): Promise<Selection> {
  const { db } = maintenance
  const asOf = given ?? `${Date.now()}-${lastKey(db)}`
  const names = id === undefined ? ids : [id, ...ids]
  if (names.length > 0) {
    const stored = names.filter((name) => keyOfId(db, name) !== undefined || !isForgotten(db, name))
    return {
      asOf,
      ...listed(
        db,
        stored.map((name) => requireEntry(db, viewerOf(false), name).key),
      ),
    }
  }
  // Keys only rise, so the last one tells what was there.
  const range = {
    ...narrowing,
    sessionTree: session,
    workspace: pathOf(db, workspace),
    lastKey: given === undefined ? undefined : Number(given.split('-')[1]),
  }
  if (containing)
    return {
      asOf,
      source: range.source,
      containing: { text: containing, within: range },
      ...listed(db, await keysContaining(maintenance, containing, range)),
    }
  return {
    asOf,
    range,
    source: range.source,
    count: () => countEntries(db, range),
    keys: (limit) => latestKeys(db, range, limit),
    has: (key) => countEntries(db, { ...range, key }) > 0,
  }
}
