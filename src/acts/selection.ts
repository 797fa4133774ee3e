// What is to be forgotten. A preview and the erasure both read it from here.
import type { z } from 'zod'
import { requireEntry } from '../archive/entry-views.ts'
import { invalid } from '../errors/error.ts'
import { message, ofField } from '../errors/message.ts'
import { type Entry, extrasOf, type Span } from '../model/entry.ts'
import { takesSource } from '../policy/exclusions.ts'
import { sessionTreeOf } from '../policy/restrictions.ts'
import { viewerOf } from '../policy/visibility.ts'
import { keysReachedBy } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { countEntries, findEntry, keyOfId, lastKey, latestKeys, pagesAfter, passesFilter } from '../store/entries.ts'
import { isForgotten } from '../store/exclusions.ts'
import type { Filter } from '../store/filter.ts'
import type { Maintenance } from '../store/maintenance.ts'
import { searchFor } from '../text/phrase.ts'
import { textOf } from '../text/sentences.ts'
import { areWhole } from '../text/spans.ts'
import { pathOf } from '../workspaces/places.ts'
import type * as inputs from './inputs.ts'
import { passagesIn } from './marks.ts'

const STEP = { entries: 1000, chars: 1_000_000 }

export interface Containing {
  text: string
  has: (text: string) => boolean
  within: Filter
}

export interface Selection {
  /**
   * Undefined when entries were named one by one, or by their text. It is read afresh, since a subagent may be stored
   * while an erasure waits for the lock.
   */
  range?(): Filter
  /** The one that was named for the range, which has its subagents too. */
  session?: string
  containing?: Containing
  /** Given back with the same selection, it leaves out whatever has been stored since. */
  asOf: string
  count(): number
  /** Up to `limit` selected keys that are not yet erased. */
  keys(limit: number): number[]
  has(key: number): boolean
  /** Keys of the notes among them. */
  notes(): number[]
  /** Of other entries, where they are now. Throws if one cannot be found. */
  passages(): { entry: Entry; spans: Span[] }[]
}

type Given = z.output<typeof inputs.selection>

/** It reads every text whole, since the index has only words, and only part of a long output. */
export function keysContaining({ db, background }: Maintenance, wanted: string, range: Filter): Promise<number[]> {
  const find = searchFor(wanted)
  const has = ({ text, verbatim, note }: Entry): boolean =>
    [...new Set([text, verbatim]), ...extrasOf(note)].some((part) => find(part) >= 0)
  return background.track('search', countEntries(db, range), async (advance) => {
    const keys: number[] = []
    for (const page of pagesAfter(db, 0, STEP, range)) {
      keys.push(...page.filter(has).map(({ key }) => key))
      await advance(page.length)
    }
    return keys.reverse()
  })
}

function listed(db: Db, keys: number[]): Pick<Selection, 'count' | 'keys' | 'has' | 'notes' | 'passages'> {
  const all = new Set(keys)
  const left = new Set(keys)
  function stored(limit: number): number[] {
    const found: number[] = []
    for (const key of left) {
      if (countEntries(db, { key }) === 0) left.delete(key)
      else found.push(key)
      if (found.length === limit) break
    }
    return found
  }
  return {
    count: () => all.size,
    keys: stored,
    has: (key) => all.has(key),
    passages: () => [],
    notes: () => latestKeys(db, { source: 'note' }, -1).filter((key) => all.has(key)),
  }
}

/** `start` tells apart two that read the same. */
function placeOf({ ref, text }: Entry, passage: string, start?: number): Span {
  const isAt = start !== undefined && text.startsWith(passage, start)
  const at = isAt ? start : text.indexOf(passage)
  if (at < 0) throw invalid(ofField('passage', message('noPartOf', { ref })))
  if (!isAt && text.includes(passage, at + 1)) throw invalid(ofField('passage', message('twiceIn', { ref })))
  return { start: at, end: at + passage.length }
}

/** An entry that its passages leave no word of goes whole. */
function selectionOfNamed(db: Db, { id, ids = [], passage, line, passages = [] }: Given): Omit<Selection, 'asOf'> {
  const named = (name: string): Entry[] =>
    keyOfId(db, name) !== undefined || !isForgotten(db, name) ? [requireEntry(db, viewerOf(false), name)] : []
  const wanted: NonNullable<Given['passages']> =
    passage === undefined ? [...passages] : [{ id: id!, text: passage }, ...passages]
  const [first] = id === undefined ? [] : named(id)
  const shown = first && line !== undefined ? passagesIn(first, line) : []
  for (const span of shown) wanted.push({ id: id!, text: textOf(first!.text, span), start: span.start })
  const whole = new Set(
    [...(first && passage === undefined && shown.length === 0 ? [first] : []), ...ids.flatMap(named)].map(
      ({ key }) => key,
    ),
  )

  const byEntry = Map.groupBy(
    wanted.flatMap((one) => named(one.id).map((entry) => ({ ...one, id: entry.id }))),
    (one) => one.id,
  )
  const placed = (): ReturnType<Selection['passages']> =>
    [...byEntry].flatMap(([name, own]) => {
      const entry = findEntry(db, name)
      return entry && !whole.has(entry.key)
        ? { entry, spans: own.map(({ text, start }) => placeOf(entry, text, start)) }
        : []
    })
  for (const { entry, spans } of placed()) if (areWhole(entry.text, spans)) whole.add(entry.key)
  return { ...listed(db, [...whole]), passages: placed }
}

export function parseAsOf(asOf: string): { time: number; lastKey: number } {
  const [time, key] = asOf.split('-')
  return { time: Number(time), lastKey: Number(key) }
}

export async function selectionOf(maintenance: Maintenance, chosen: Given): Promise<Selection> {
  const { db } = maintenance
  const { containing, workspace, session, asOf: given, source, from, to } = chosen
  const asOf = given ?? `${Date.now()}-${lastKey(db)}`
  if (chosen.act) return { asOf, ...listed(db, keysReachedBy(db, chosen.act)) }
  if (chosen.id ?? chosen.ids ?? chosen.passages) return { asOf, ...selectionOfNamed(db, chosen) }
  const path = pathOf(db, workspace)
  const range = (): Filter => ({
    source,
    from,
    to,
    sessions: session === undefined ? undefined : sessionTreeOf(db, session),
    workspace: path,
    // Keys only rise, so the last one tells what was there.
    lastKey: given === undefined ? undefined : parseAsOf(given).lastKey,
  })
  const atFirst = range()
  if (containing) {
    const find = searchFor(containing)
    return {
      asOf,
      containing: { text: containing, has: (text) => find(text) >= 0, within: atFirst },
      ...listed(db, await keysContaining(maintenance, containing, atFirst)),
    }
  }
  return {
    asOf,
    range,
    session,
    count: () => countEntries(db, atFirst),
    keys: (limit) => latestKeys(db, range(), limit),
    has: (key) => passesFilter(db, key, atFirst),
    notes: () => (takesSource(atFirst, 'note') ? latestKeys(db, { ...atFirst, source: 'note' }, -1) : []),
    passages: () => [],
  }
}
