import { MemoryError } from '../../errors.ts'
import * as inputs from '../../inputs.ts'
import type { Entry } from '../../model.ts'
import { keyOf } from '../../posting.ts'
import { countEntries, entriesByKey, latestEntries, latestPostings } from '../../store/entries.ts'
import { addErasedRange, addTombstone, deleteEntries, deleteRemains, hasTombstone } from '../../store/erase.ts'
import type { Filter } from '../../store/filter.ts'
import { hashOf } from '../../store/ids.ts'
import type { ForgetPreview, Forgotten } from '../../views.ts'
import type { Core } from '../core.ts'
import { requireEntry, viewsOf } from '../read/present.ts'
import { repeatsOf } from '../read/repeats.ts'
import { pathOf } from '../workspace.ts'
import { idsToBury } from './record.ts'
import { oweScrub, scrub } from './scrub.ts'

const SAMPLE = 20
const STEP = 100

const BEYOND_REACH =
  "DSH's own session log and any earlier backup still hold this text; delete those yourself if it must be gone everywhere."
const DELAYED =
  'Another process is delaying the scrub of the files, which will be finished as soon as it lets go. Nothing recalls the text meanwhile.'

/** The entries that were named, or else the filter that was given. */
function resolve(core: Core, input: unknown): Entry[] | Filter {
  const { id, ids = [], workspace, ...range } = inputs.parse(inputs.selection, input)
  if (range.from !== undefined && range.to !== undefined && range.from >= range.to) {
    throw new MemoryError('invalid', 'from: must be before to')
  }
  const names = id === undefined ? ids : [id, ...ids]
  if (names.length === 0) return { ...range, workspace: pathOf(core.db, workspace) }
  const entries = names.filter((name) => !hasTombstone(core.db, name)).map((name) => requireEntry(core, name))
  return [...new Map(entries.map((entry) => [entry.key, entry])).values()]
}

export async function previewForget(core: Core, input: unknown): Promise<ForgetPreview> {
  const chosen = resolve(core, input)
  const sample = Array.isArray(chosen) ? chosen.slice(0, SAMPLE) : latestEntries(core.db, chosen, SAMPLE)
  const isChosen = (entry: Entry): boolean =>
    Array.isArray(chosen)
      ? chosen.some(({ key }) => key === entry.key)
      : countEntries(core.db, { ...chosen, key: entry.key }) > 0
  return {
    count: Array.isArray(chosen) ? chosen.length : countEntries(core.db, chosen),
    sample: viewsOf(core, sample),
    related: viewsOf(core, await repeatsOf(core, sample, isChosen)),
  }
}

/** Deletes entries and buries their ids. Follow it with `scrub`. */
export function erase({ db }: Core, keys: number[]): Promise<number> {
  return db.write(() => {
    const entries = entriesByKey(db, keys)
    for (const id of entries.flatMap(idsToBury)) addTombstone(db, hashOf(id))
    deleteEntries(db, entries)
    oweScrub(db)
    return entries.length
  })
}

export async function forget(core: Core, input: unknown): Promise<Forgotten> {
  const { db, background } = core
  const chosen = resolve(core, input)
  const named = Array.isArray(chosen) ? chosen.map(({ key }) => key) : []
  const nextKeys = (): number[] =>
    Array.isArray(chosen) ? named.splice(0, STEP) : latestPostings(db, chosen, STEP).map(keyOf)

  return background.track(
    'forget',
    Array.isArray(chosen) ? named.length : countEntries(db, chosen),
    async (advance) => {
      let erased = 0
      if (!Array.isArray(chosen)) await db.write(() => addErasedRange(db, chosen))
      for (let keys = nextKeys(); keys.length > 0; keys = nextKeys()) {
        erased += await erase(core, keys)
        await advance(keys.length)
      }
      if (!Array.isArray(chosen)) {
        await db.write(() => {
          deleteRemains(db, chosen)
          oweScrub(db)
        })
      }
      const scrubbed = await scrub(core)
      return { erased, scrubbed, notice: scrubbed ? BEYOND_REACH : `${DELAYED} ${BEYOND_REACH}` }
    },
  )
}
