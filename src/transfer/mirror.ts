// Pauses, forgettings and hidings are mirrored beside the store, without text, so that backfill honours them in a store
// that is begun after that one was damaged. The mirror is never read while the store has a history of its own.
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { MemoryError } from '../errors/error.ts'
import { message } from '../errors/message.ts'
import { span } from '../model/inputs.ts'
import { hiddenIn, viewerOf, withCorrections } from '../policy/visibility.ts'
import { OWNER_ONLY, replaceFile } from '../runtime/files.ts'
import { phraseActs } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, lastKey, pagesAfter } from '../store/entries.ts'
import { addForgotten, allExclusions, forgottenHashes, saveExclusion } from '../store/exclusions.ts'
import { allFolders, restoreFolder } from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import type { Maintenance } from '../store/maintenance.ts'
import * as stored from '../store/mirror.ts'
import { gapsIn } from '../store/rewrite.ts'
import { allSessions, saveSession } from '../store/sessions.ts'
import { getState, setState } from '../store/settings.ts'
import { parseAs } from '../text/json.ts'
import { hasPhrase } from '../text/phrase.ts'
import { withoutTag } from '../workspaces/spelling.ts'
import { exclusionFields } from './rows.ts'

const STEP = { entries: 500, chars: 500_000 }

const known = z.string().nullable()
const mirrorSchema = z.object({
  folders: z.array(
    z.object({
      hash: z.string(),
      root: z.string(),
      spelling: known,
      joined: known,
      firstCommit: known,
      remote: known,
      stamp: known,
      gitStamp: known,
      volume: known,
      checkout: known,
      clonesOf: known,
      automatic: z.int(),
      inherited: z.int(),
      answered: z.int(),
    }),
  ),
  sessions: z.array(
    z.object({
      id: z.string(),
      workspaceHash: known,
      directory: known.optional(),
      parent: known,
      subagent: z.boolean(),
      createdAt: z.number(),
      titleErased: z.boolean(),
    }),
  ),
  exclusions: z.array(exclusionFields),
  forgotten: z.array(z.string()),
  entries: z.record(
    z.string(),
    z.object({ text: z.string(), isGapped: z.boolean(), hidden: z.union([z.number(), z.array(span)]) }),
  ),
})

const mirrorFile = (db: Db): string => join(dirname(db.file), 'choices.json')

function mirrorOf(db: Db): z.input<typeof mirrorSchema> {
  const entries = stored.allAwaited(db)
  const viewer = viewerOf(false)
  for (const key of stored.keysWithChoices(db)) {
    const [entry] = withCorrections(db, viewer, entriesByKey(db, [key]))
    const state = { text: hashOf(entry!.verbatim), isGapped: gapsIn(db, [key]).size > 0, hidden: hiddenIn(entry!) }
    if (state.isGapped || typeof state.hidden === 'number' || state.hidden.length > 0) entries[entry!.ref] = state
  }
  return {
    folders: allFolders(db).map(({ path: _, key: _key, ...folder }) => folder),
    // Backfill would give these their titles again, or file them with the folder that has taken their path.
    sessions: allSessions(db)
      .filter(({ titleErased, workspace }) => titleErased || workspace === null || withoutTag(workspace) !== workspace)
      .map(({ title: _, workspace: _path, ...session }) => session),
    exclusions: allExclusions(db),
    forgotten: Array.from(forgottenHashes(db), ({ hash }) => hash),
    entries,
  }
}

/** Call inside a transaction, so that no two processes write it at once. */
function writeMirror(db: Db): void {
  replaceFile(mirrorFile(db), JSON.stringify(mirrorOf(db)), OWNER_ONLY)
  setState(db, 'mirrored', stored.choicesRevision(db))
}

const isBehind = (db: Db): boolean =>
  getState(db, 'mirrored') !== stored.choicesRevision(db) || !existsSync(mirrorFile(db))

/** A hidden phrase is text, so it is mirrored as the sentences that have it. */
async function findPhraseHolders({ db, background }: Maintenance): Promise<void> {
  const acts = phraseActs(db)
  const phrases = acts.map(({ id }) => id).join()
  const progress = getState<{ phrases: string; done: number }>(db, 'phrase holders')
  if (acts.length === 0) return
  for (const page of pagesAfter(db, progress?.phrases === phrases ? progress.done : 0, STEP)) {
    const holders = page.filter(({ text }) => acts.some(({ phrase }) => hasPhrase(text, phrase!)))
    await db.writeUnsynced(() => {
      for (const { key } of holders) stored.addPhraseHolder(db, key)
      setState(db, 'phrase holders', { phrases, done: page.at(-1)!.key })
    })
    await background.yield()
  }
}

export async function updateMirror(maintenance: Maintenance): Promise<void> {
  const { db } = maintenance
  if (isBehind(db)) await db.writeUnsynced(() => writeMirror(db))
  await findPhraseHolders(maintenance)
  if (isBehind(db)) await db.writeUnsynced(() => writeMirror(db))
}

/** For a process that is ending, and cannot wait. */
export function tryToUpdateMirror(db: Db): void {
  if (isBehind(db)) db.tryWrite(() => writeMirror(db))
}

function takeIn(db: Db, file: string): void {
  const mirror = parseAs(mirrorSchema, readFileSync(file, 'utf8'))
  if (!mirror) throw new MemoryError('unavailable', message('damagedMirror', { file }))
  for (const folder of mirror.folders) restoreFolder(db, folder)
  for (const session of mirror.sessions) saveSession(db, { ...session, workspace: null, title: null })
  // Not as this store's own, or they would bar what the lost store's backups rightly hold.
  for (const exclusion of mirror.exclusions) saveExclusion(db, exclusion, false)
  for (const hash of mirror.forgotten) addForgotten(db, hash)
  for (const [ref, state] of Object.entries(mirror.entries)) stored.awaitEntry(db, ref, state)
}

/** Call before anything is stored. Throws if a new store finds a mirror that cannot be read. */
export async function startMirror(db: Db): Promise<void> {
  const isDue = (): boolean => getState(db, 'mirrored') === undefined
  if (!isDue()) return
  await db.write(() => {
    if (isDue() && lastKey(db) === 0 && existsSync(mirrorFile(db))) takeIn(db, mirrorFile(db))
    writeMirror(db)
  })
}
