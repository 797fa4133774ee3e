import { clearCorrections } from '../../store/corrections.ts'
import { entriesAfter, lastKey, setTraits } from '../../store/entries.ts'
import { getState, setState } from '../../store/settings.ts'
import { totalEntries } from '../../store/totals.ts'
import { clearIndexes } from '../../store/word-index.ts'
import type { Core } from '../core.ts'
import { dropSpace } from '../meaning/space.ts'
import { derive, traitsOf } from './intake.ts'

const STEP = 100

/** Entries past `last` arrived after the rebuild began, and were derived as they came. */
interface Progress {
  done: number
  last: number
}

/** Carries on a rebuild from where it stands, also one that another process began. */
export async function resumeRebuild({ db, background }: Core): Promise<void> {
  const step = (): number => {
    const progress = getState<Progress>(db, 'rebuild')
    if (!progress) return 0
    const entries = entriesAfter(db, progress.done, STEP).filter(({ key }) => key <= progress.last)
    for (const entry of entries) {
      const traits = traitsOf(entry)
      setTraits(db, entry.key, traits)
      derive(db, entry, traits)
    }
    setState(db, 'rebuild', entries.length > 0 ? { ...progress, done: entries.at(-1)!.key } : undefined)
    return entries.length
  }
  if (!getState(db, 'rebuild')) return
  await background.track('rebuild', totalEntries(db), async (advance) => {
    for (let count; (count = await db.write(step)) > 0;) await advance(count)
  })
}

export async function rebuild(core: Core): Promise<{ entries: number }> {
  const { db } = core
  await db.write(() => {
    clearIndexes(db)
    clearCorrections(db)
    dropSpace(db)
    setState(db, 'rebuild', { done: 0, last: lastKey(db) } satisfies Progress)
  })
  await resumeRebuild(core)
  return { entries: totalEntries(db) }
}
