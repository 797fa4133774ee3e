// The one search of the store for repeats: for Correct, Outdated, Hide and Forget.
import { LIMITS } from '../model/limits.ts'
import { chunked } from '../model/lists.ts'
import type { Background } from '../runtime/background.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, lastKey, longOutputs } from '../store/entries.ts'
import { type Found, RepeatSearch } from './proposals.ts'
import type { RepeatFinder } from './subject.ts'

/** How much is done between two rests. */
const STEP = { entries: 50, sentences: 500, keys: 20_000 }
/** So many entries are held in memory together. */
const ENTRIES_HELD = 2000

/** The index has only the ends of a long output. */
async function longOutputsWith(db: Db, background: Background, names: string[]): Promise<number[]> {
  const keys: number[] = []
  for (let after = 0; names.length > 0 && after < lastKey(db); after += STEP.keys) {
    for (const key of longOutputs(db, after, after + STEP.keys, LIMITS.indexedToolChars)) {
      const text = entriesByKey(db, [key])[0]?.text.toLowerCase()
      if (names.some((name) => text?.includes(name))) keys.push(key)
      await background.yield()
    }
  }
  return keys
}

/** In all that is indexed. */
export function findRepeats(db: Db, background: Background, finders: RepeatFinder[]): Promise<Found[]> {
  return background.track('search', finders.length, async (advance) => {
    const suspects = new Map<number, Set<RepeatFinder>>()
    const suspect = (keys: number[], finder: RepeatFinder): void => {
      for (const key of keys) suspects.set(key, (suspects.get(key) ?? new Set()).add(finder))
    }
    for (const finder of finders) {
      suspect(await finder.candidates(background), finder)
      await advance(1)
    }
    const names = finders.flatMap((finder) => finder.names.map(({ text }) => text.toLowerCase()))
    const deep = await longOutputsWith(db, background, [...new Set(names)])
    for (const finder of finders) if (finder.names.length > 0) suspect(deep, finder)

    const found: Found[][] = []
    for (const keys of chunked([...suspects.keys()], ENTRIES_HELD)) {
      const search = new RepeatSearch(finders)
      for (const step of chunked(keys, STEP.entries)) {
        for (const entry of entriesByKey(db, step)) search.add(entry, suspects.get(entry.key)!)

        await advance(step.length)
      }
      while (search.read(STEP.sentences)) await background.yield()
      found.push(search.finish())
    }
    return found.flat()
  })
}
