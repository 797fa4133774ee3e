// Index rows, claims and corrections follow the entries in batches, which costs far less than one write at a time.
// The store records how far they have got, so a crash, another process and a rebuild all carry on in the same way.
import { setTimeout as sleep } from 'node:timers/promises'
import { LIMITS } from '../../limits.ts'
import type { Entry } from '../../model.ts'
import { handlesOf, linksOf } from '../../retrieve/corrections.ts'
import { claimsNear, clearCorrections, saveClaim, saveCorrection } from '../../store/corrections.ts'
import type { Db } from '../../store/db.ts'
import { entriesAfter, findEntry, lastKey } from '../../store/entries.ts'
import { getState, setState } from '../../store/settings.ts'
import { totalEntries } from '../../store/totals.ts'
import { clearIndexes, indexEntry } from '../../store/word-index.ts'
import { claimsOf } from '../../text/claims.ts'
import { searchableText } from '../../text/searchable.ts'
import { tokenize } from '../../text/tokenize.ts'
import type { Core } from '../core.ts'
import { dropSpace } from '../meaning/space.ts'
import { isTestimony } from './intake.ts'

const STEP = { entries: 600, chars: 500_000 }
/** Lets the writes of a burst gather. */
const GATHER_MS = 200
/** A reader derives this much before it reads, which is all of it unless a rebuild is under way. */
const MOST_FOR_A_READER = 5 * STEP.entries

const derivedUpTo = (db: Db): number => getState<number>(db, 'derived') ?? 0
const backlog = (db: Db): number => lastKey(db) - derivedUpTo(db)

function derive(db: Db, entry: Entry): void {
  indexEntry(db, entry, tokenize(searchableText(entry, entry.source === 'tool' ? LIMITS.indexedToolChars : Infinity)))

  const replaced = entry.note?.replaces && findEntry(db, entry.note.replaces)
  if (replaced) {
    saveCorrection(db, {
      older: replaced.key,
      newer: entry.key,
      span: { start: 0, end: replaced.text.length },
      value: '',
    })
  }
  for (const claim of isTestimony(entry) ? claimsOf(entry.text) : []) {
    const handles = handlesOf(claim)
    const stated = { ...claim, key: entry.key, time: entry.time, session: entry.session }
    for (const link of linksOf(stated, claimsNear(db, entry, handles))) saveCorrection(db, link)
    saveClaim(db, entry, claim, handles)
  }
}

/** Call inside a transaction. Returns how many entries it took. */
function step(db: Db): number {
  const entries = entriesAfter(db, derivedUpTo(db), STEP)
  for (const entry of entries) derive(db, entry)
  if (entries.length > 0) setState(db, 'derived', entries.at(-1)!.key)
  return entries.length
}

export async function deriveAll({ db, background }: Core): Promise<void> {
  const work = async (advance: (count: number) => Promise<void>): Promise<void> => {
    // Later writes are left to gather.
    for (const last = lastKey(db); derivedUpTo(db) < Math.min(last, lastKey(db));)
      await advance(await db.write(() => step(db)))
  }
  await (backlog(db) > MOST_FOR_A_READER
    ? background.track('rebuild', backlog(db), work)
    : work(() => background.breathe()))
}

/** Keeps a bulk write from running far ahead of the index. */
export async function keepUp(core: Core): Promise<void> {
  if (backlog(core.db) >= STEP.entries && backlog(core.db) <= MOST_FOR_A_READER) await deriveAll(core)
}

export function deriveSoon(core: Core): void {
  core.background.start('derive', 'store', async () => {
    if (backlog(core.db) <= 0) return
    await sleep(GATHER_MS)
    await deriveAll(core)
  })
}

/** So that a reader finds what was just written. It does not wait for a lock, and reads what there is instead. */
export function deriveNow({ db }: Core, mostSteps = Infinity): void {
  for (let steps = 0; steps < mostSteps && backlog(db) > 0 && backlog(db) <= MOST_FOR_A_READER; steps++) {
    if (!db.tryWrite(() => step(db))) return
  }
}

export async function rebuild(core: Core): Promise<{ entries: number }> {
  const { db } = core
  await db.write(() => {
    clearIndexes(db)
    clearCorrections(db)
    dropSpace(db)
    setState(db, 'derived', 0)
  })
  await deriveAll(core)
  return { entries: totalEntries(db) }
}
