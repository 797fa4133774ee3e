// What older rules let through is already stored. When the rules' version changes, every entry is looked at again.
import { requireEntry, viewsOf } from '../archive/entry-views.ts'
import type { Entry, Span } from '../model/entry.ts'
import { LIMITS } from '../model/limits.ts'
import { viewerOf, visibleByKey } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, lastKey, pagesAfter } from '../store/entries.ts'
import type { Maintenance } from '../store/maintenance.ts'
import { isFinished, Pass, type Progress } from '../store/pass.ts'
import { countSuspects, listSuspect, suspectKeys } from '../store/secrets.ts'
import { getState } from '../store/settings.ts'
import { totalEntries } from '../store/totals.ts'
import { MASK } from '../text/markers.ts'
import { findSecrets, type Secret, SECRET_RULES_VERSION } from '../text/secrets/find.ts'
import { isDistinctive, repeatsFinder } from '../text/secrets/mask.ts'
import { merged } from '../text/sentences.ts'
import type { ReadAccess } from '../workspaces/labels.ts'
import type { Masked, SecretReport } from './results.ts'
import { cutOut } from './rewrite.ts'
import { scrub } from './scrub.ts'
import { eraseDerivedText, eraseSideText, findSideText } from './side-text.ts'

const STEP = { entries: 300, chars: 200_000 }
const CONTEXT_CHARS = 50

interface Scan extends Progress {
  masked: number
}

/** Returns how many secrets it masked. */
const maskStored = (db: Db, entry: Entry, found: Span[], by: 'person' | 'scan'): number =>
  cutOut(
    db,
    entry,
    found.map(({ start, end }) => ({ start, end, marker: MASK })),
    by,
  )

const isCertain = ({ certain }: Secret): boolean => certain

/** Masks what shows itself to be a secret, and lists the rest for a person to confirm. Returns how many it masked. */
function scanEntry(db: Db, entry: Entry): number {
  const secrets = findSecrets(entry.verbatim)
  if (secrets.length === 0) return 0
  const masked = maskStored(db, entry, secrets.filter(isCertain), 'scan')
  const left = masked > 0 ? findSecrets(entriesByKey(db, [entry.key])[0]!.verbatim) : secrets
  listSuspect(db, entry.key, left.length > 0)
  return masked
}

export function startSecretScan(maintenance: Maintenance): void {
  const { db } = maintenance
  new Pass<Scan>(maintenance, {
    name: 'secrets',
    job: 'secrets',
    version: SECRET_RULES_VERSION,
    step: STEP,
    begin: (former) => ({ last: lastKey(db), masked: former?.masked ?? 0 }),
    visit: (entries, { masked }) => ({ masked: entries.reduce((sum, entry) => sum + scanEntry(db, entry), masked) }),
  }).start(async (hadWork) => hadWork && (await finishScan(maintenance)))
}

async function finishScan(maintenance: Maintenance): Promise<void> {
  const { db } = maintenance
  await db.write(() => {
    const found = findSideText(db, (text) => findSecrets(text).some(isCertain))
    // A title is cheap to lose, so a doubtful find is enough.
    const titles = findSideText(db, (text) => findSecrets(text).length > 0).filter(({ kind }) => kind === 'title')
    eraseSideText(db, [...found, ...titles])
  })
  await scrub(maintenance)
}

/** Each find among its neighbours, with only its first two characters, so that the list can be printed anywhere. */
function passagesOf(text: string): string[] {
  const spans = merged(findSecrets(text))
  const units = text.split('')
  for (const { start, end } of spans) units.fill('•', start + 2, end)
  return spans.map(({ start, end }) =>
    units
      .slice(Math.max(0, start - CONTEXT_CHARS), Math.min(end, start + CONTEXT_CHARS) + CONTEXT_CHARS / 2)
      .join('')
      .toWellFormed(),
  )
}

export function secretReport(access: ReadAccess): SecretReport {
  const { db } = access
  const viewer = viewerOf(false)
  const entries = visibleByKey(db, viewer, suspectKeys(db, LIMITS.idsPerRequest))
  const { masked = 0, done = 0, last = 0 } = getState<Scan>(db, 'secrets') ?? {}
  return {
    masked,
    finished: isFinished({ done, last }),
    count: countSuspects(db),
    suspects: viewsOf(access, viewer, entries).map(({ id, ref, time, source, workspaceLabel }, at) => ({
      id,
      ref,
      source,
      time,
      workspaceLabel,
      passages: passagesOf(entries[at]!.text),
    })),
  }
}

/** It reads every text, since the index cuts a value into words, and has only part of a long output. */
function maskRepeats({ db, background }: Maintenance, values: Set<string>): Promise<number> {
  const find = repeatsFinder(values)
  return background.track('secrets', totalEntries(db), async (advance) => {
    let masked = 0
    for (const page of pagesAfter(db, 0, STEP)) {
      const keys = page.filter(({ verbatim }) => find(verbatim).length > 0).map(({ key }) => key)
      if (keys.length > 0) {
        await db.writeUnsynced(() => {
          for (const entry of entriesByKey(db, keys)) masked += maskStored(db, entry, find(entry.verbatim), 'person')
        })
      }
      await advance(page.length)
    }
    const has = (text: string): boolean => find(text).length > 0
    await db.writeUnsynced(() => eraseDerivedText(db, has))
    return masked
  })
}

/** For good: the finds in the entries that are named, and those very values wherever else they stand. */
export async function maskSecrets(maintenance: Maintenance, names: string[]): Promise<Masked> {
  const { db, background } = maintenance
  const named = names.map((name) => requireEntry(db, viewerOf(false), name))
  const values = new Set(
    named.flatMap(({ verbatim }) => findSecrets(verbatim).map(({ value }) => value)).filter(isDistinctive),
  )
  let masked = values.size > 0 ? await maskRepeats(maintenance, values) : 0
  for (const { key } of named) {
    await db.write(() => {
      for (const entry of entriesByKey(db, [key]))
        masked += maskStored(db, entry, findSecrets(entry.verbatim), 'person')
      listSuspect(db, key, false)
    })
    await background.yield()
  }
  return { masked, scrubbed: await scrub(maintenance) }
}
