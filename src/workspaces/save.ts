// Stores what has been found out about a place. Call inside a transaction, before anything is admitted there.
import type { Background } from '../runtime/background.ts'
import type { Db } from '../store/db.ts'
import { exclusionsOn, handOverPauses, saveExclusion, type StoredExclusion } from '../store/exclusions.ts'
import * as folders from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import { type Sighting, sightingAt, writeId } from './identity.ts'
import { isSameFolder, movedFolder } from './matching.ts'
import { copyFor, dueCopiesAt, saveCopies, spreadPauses } from './pauses.ts'
import { isOnDisk, likenessOf, type Place, storedPlace } from './places.ts'
import { isPresent } from './presence.ts'
import { noteJoin } from './shared-pauses.ts'
import { withTag } from './spelling.ts'

const MOST_NAMESAKES = 100_000

/** The name of a folder whose path is another's. It is the same on every machine. */
export const formerName = (path: string, { remote, firstCommit }: folders.Likeness): string =>
  withTag(path, hashOf(`${remote} ${firstCommit}`).slice(0, 6).toLowerCase())

/** Those that it may have been given, if several had its likeness. */
function* formerNames(path: string, likeness: folders.Likeness): Generator<string> {
  yield formerName(path, likeness)
  for (let count = 2; count < MOST_NAMESAKES; count++) yield `${formerName(path, likeness)}-${count}`
}

/** The name of a folder that was set aside from a path, where the store has only its hash. */
export function formerNameOf(db: Db, path: string, hash: string): string | undefined {
  const folder = hash === hashOf(path) ? undefined : folders.findFolder(db, hash)
  return folder && formerNames(path, folder).find((name) => hashOf(name) === hash)
}

const exclusionsOf = (db: Db, hash: string): StoredExclusion[] =>
  exclusionsOn(db, []).filter(({ workspaceHash }) => workspaceHash === hash)

/** Renames the old folder to `path#tag`, copies its exclusions there, and gives its new hash. */
function setAside(db: Db, path: string, old: folders.Folder): string {
  const name = formerNames(path, old).find((free) => !folders.findFolder(db, hashOf(free)))!
  folders.renameFolder(db, path, name)
  for (const exclusion of exclusionsOf(db, old.hash))
    saveExclusion(db, { ...exclusion, workspaceHash: hashOf(name) }, exclusion.own === 1)
  handOverPauses(db, old.hash, hashOf(name))
  return hashOf(name)
}

const rootOf = (db: Db, hash: string): folders.Folder => folders.findFolder(db, folders.findFolder(db, hash)!.root)!

/** Whether the newer of two workspaces names their join: a folder that exists does, and the older if both do. */
const takesOver = (newer: folders.Folder, older: folders.Folder): boolean =>
  !isOnDisk(older.path ?? '') && (newer.stamp !== null || older.path === null)

/**
 * Joins the workspaces of two folders, under the name of the second if it `isChosen`. Returns whether both had entries.
 * If so, what was said in one may correct what was said in the other, and all must be derived afresh.
 */
export function joinFolders(db: Db, newer: string, older: string, isChosen = false): boolean {
  const own = rootOf(db, newer)
  const other = rootOf(db, older)
  for (const hash of isChosen ? [newer, older] : [newer]) folders.setAnswered(db, hash)
  if (own.hash === other.hash) return false
  const paths = folders.listPaths(db)
  const haveEntries = [own, other].every(({ hash }) => folders.entriesIn(paths, folders.mainPathOf(db, hash) ?? '') > 0)
  noteJoin(db, own.hash, other.hash, Date.now())
  if (!isChosen && takesOver(own, other)) folders.setJoined(db, other.hash, own.hash)
  else folders.setJoined(db, own.hash, other.hash)
  return haveEntries
}

/** For a new path of a known folder. It keeps what was excluded there, even if it is taken out of that workspace again. */
export function inherit(db: Db, hash: string, known: string): void {
  const exclusions = exclusionsOf(db, known)
  saveCopies(
    db,
    exclusions.map((exclusion) => copyFor(hash, exclusion)),
  )
  joinFolders(db, hash, known)
}

function saveIdentity(db: Db, hash: string, found: Sighting, likeness: folders.Likeness): void {
  const known = folders.findFolder(db, hash)!
  // The id follows a checkout that has moved.
  const checkout = known.checkout ?? movedFolder(folders.allFolders(db), found)?.checkout ?? null
  const gitStamp = found.repository ? found.gitStamp : known.gitStamp
  const identity = { ...likeness, stamp: found.stamp, gitStamp, volume: found.volume, checkout }
  const isCurrent = Object.entries(identity).every(([field, value]) => known[field as keyof folders.Identity] === value)
  if (known.inherited || !isCurrent) folders.setIdentity(db, hash, identity)
}

/** All but its path, which only comes with something that is kept of it. */
export function saveFolder(db: Db, place: Place): void {
  const { path, found, supplants, joins } = place
  const hash = hashOf(path)
  const likeness = likenessOf(db, place)
  const aside = supplants && setAside(db, path, supplants)
  const copies = dueCopiesAt(db, place)
  folders.addFolder(db, hash, folders.spellingHashOf(path))
  if (found) saveIdentity(db, hash, found, likeness)
  if (joins) inherit(db, hash, joins.hash === hash ? aside! : joins.hash)
  saveCopies(db, copies)
}

/** Gives a saved checkout its id. Only for what is said there now, on the record: nothing else may write into a project. */
export function markCheckout(db: Db, { path, found }: Place): void {
  const known = folders.findFolder(db, hashOf(path))!
  if (!found?.repository || known.checkout !== null) return
  const checkout = writeId(found, (id) => folders.allFolders(db).some((folder) => folder.checkout === id))
  if (checkout) folders.setIdentity(db, known.hash, { ...known, checkout })
}

async function survey(db: Db, background: Background): Promise<void> {
  for (const { hash, path, inherited, remote, firstCommit } of folders.allFolders(db)) {
    const isUnknown = inherited || (folders.isRepository({ remote, firstCommit }) && firstCommit === null)
    if (!isUnknown || path === null || !(await isPresent(path))) continue
    const walked = await sightingAt(path).repository?.findFirstCommit(background.signal)
    await background.yield()
    await db.writeUnsynced(() => {
      const known = folders.findFolder(db, hash)
      const found = isOnDisk(path) ? sightingAt(path) : undefined
      if (!known || !found || !isSameFolder(known, found)) return
      const likeness = likenessOf(db, { ...storedPlace(db, path), found })
      saveIdentity(db, hash, found, { ...likeness, firstCommit: likeness.firstCommit ?? walked ?? null })
      spreadPauses(db, (other) => other === path)
    })
  }
}

/** Identifies the folders that an older version or a backup brought, and those whose history is long. */
export const startSurvey = ({ db, background }: { db: Db; background: Background }): void =>
  background.start('survey', 'store', () => survey(db, background))
