// Keeps every act's list complete.
import { type Act, reachOver } from '../model/act.ts'
import { type Entry, isAnswered } from '../model/entry.ts'
import { type Fact } from '../model/fact.ts'
import { isHiddenByPhrase, mayBeListed } from '../policy/withholding.ts'
import type { Background } from '../runtime/background.ts'
import {
  findAct,
  followedActs,
  keysReachedBy,
  listOf,
  markListed,
  saveReach,
  setNoteOfAct,
  unlistedActs,
} from '../store/acts.ts'
import { earlierVersionsOf } from '../store/corrections.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, findEntry } from '../store/entries.ts'
import { factsOf } from '../store/facts.ts'
import { dependentsOf, reindex } from './derive.ts'
import { type Proposal, repeatsIn } from './proposals.ts'
import { findRepeats } from './repeats.ts'
import { RepeatFinder, type Subject } from './subject.ts'

/** What a finder looks for. A Hide reaches all workspaces, and an Outdated one. */
export function subjectOf(
  mark: Act['mark'],
  original: Entry,
  spans: Subject['spans'],
  correction?: Pick<Entry, 'text' | 'workspace'>,
): Subject {
  if (mark === 'neverInject') return { original, spans }
  return {
    original,
    spans,
    outdated: { workspace: original.workspace ?? correction?.workspace ?? null, correction: correction?.text },
  }
}

function finderOf(db: Db, act: Act): RepeatFinder | undefined {
  const original = findEntry(db, act.ref!)
  const note = act.note ? findEntry(db, act.note) : undefined
  const spans = listOf(db, act.id).filter((reach) => reach.original)
  if (!original || act.alone || (!act.whole && spans.length === 0)) return undefined
  return new RepeatFinder(db, {
    ...subjectOf(act.mark, original, spans, note),
    isInherited: act.mark === 'neverInject' && act.takesAllUntil > 0,
  })
}

function addToList(db: Db, act: Act, entry: Entry, proposals: Proposal[]): void {
  if (entry.ref === act.note || !mayBeListed(entry, act.time)) return
  const isLater = entry.time > act.time
  // A later note may have been written to say that it holds again.
  if (isLater && !!entry.note && act.mark === 'retracted') return
  const takesAll = act.mark === 'neverInject' && entry.time <= act.takesAllUntil
  // In earlier formats, "Still true" also released an entry from a Hide.
  if ((act.mark === 'retracted' || takesAll) && isAnswered(entry.reinstated, entry.markedAt.reinstated, act.time))
    return
  for (const { ticked, value, ...span } of proposals) {
    if (isLater && !ticked && !takesAll) continue
    const doubted = act.mark === 'retracted' ? value : null
    saveReach(db, { ...reachOver(act.id, entry.key, span), ticked: ticked || takesAll, value: doubted })
  }
}

/** By the version of their acts. */
const followed = new WeakMap<Db, Map<string, { act: Act; finder: RepeatFinder }>>()

/** Adds what these entries repeat to the lists. Call in the transaction that indexes them. */
export function checkForRepeats(db: Db, entries: Entry[]): void {
  const known = followed.get(db)
  const current = new Map(
    followedActs(db).flatMap(({ id, version }) => {
      const act = known?.get(version)?.act ?? findAct(db, id)!
      const finder = known?.get(version)?.finder ?? finderOf(db, act)
      return finder ? [[version, { act, finder }] as const] : []
    }),
  )
  followed.set(db, current)
  const acts = new Map(current.values().map(({ act, finder }) => [finder, act]))
  for (const { finder, entry, proposals } of repeatsIn(entries, [...acts.keys()]))
    addToList(db, acts.get(finder)!, entry, proposals)
}

export function factsWithPhrases(db: Db, phrases: (string | null)[], among?: Fact[]): Fact[] {
  const wanted = phrases.filter((phrase) => phrase !== null)
  if (wanted.length === 0) return []
  return (among ?? factsOf(db)).filter((fact) => wanted.some((phrase) => isHiddenByPhrase(fact, phrase)))
}

/** The index has the words of a fact only while nothing hides it. */
export function reindexAround(db: Db, act: Act): void {
  const named = [act.ref, act.note].flatMap((ref) => (ref ? (findEntry(db, ref) ?? []) : []))
  reindex(db, [
    ...dependentsOf(db, [...entriesByKey(db, keysReachedBy(db, act.id)), ...named]),
    ...factsWithPhrases(db, [act.phrase]).map(({ source }) => source),
  ])
}

/** Earlier formats name a passage's latest correction. Its act is the first, and each later one is an act on the note before. */
function firstVersionOf(db: Db, noteRef: string): string {
  const note = findEntry(db, noteRef)
  return (note && earlierVersionsOf(db, note).findLast((version) => version.note)?.ref) ?? noteRef
}

/** Searches what is indexed for the repeats of the acts that have no list yet. A person's ticks stay as they are. */
export async function makeLists(db: Db, background: Background): Promise<void> {
  const acts = unlistedActs(db).map((act) => ({ act, finder: finderOf(db, act) }))
  if (acts.length === 0) return
  const found = await findRepeats(
    db,
    background,
    acts.flatMap(({ finder }) => finder ?? []),
  )
  const byFinder = Map.groupBy(found, ({ finder }) => finder)
  await db.write(() => {
    for (const { act, finder } of acts) {
      for (const earlier of (finder && byFinder.get(finder)) ?? []) {
        // It may have been changed or erased during the search.
        const [entry] = entriesByKey(db, [earlier.entry.key])
        if (!entry) continue
        const [current] = entry.text === earlier.entry.text ? [earlier] : repeatsIn([entry], [earlier.finder])
        addToList(db, act, entry, current?.proposals ?? [])
      }
      markListed(db, act.id)
      if (act.note && !act.whole) setNoteOfAct(db, act.id, firstVersionOf(db, act.note))
    }
    for (const { act } of acts) reindexAround(db, act)
  })
}
