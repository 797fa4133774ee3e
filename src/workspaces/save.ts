// Stores what has been found out about a place. Call inside a transaction, before anything is admitted there.
import type { Background } from '../background.ts'
import type { Exclusion } from '../model.ts'
import type { Db } from '../store/db.ts'
import { exclusionsOn, saveExclusion } from '../store/exclusions.ts'
import * as folders from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import { Repository, stampOf } from './git.ts'
import { isGone, isSameRepository, type Kin } from './matching.ts'
import { isPresent } from './presence.ts'
import { isOnDisk, type Place } from './places.ts'

/** The name of a repository whose path is another's. It is the same on every machine. */
export const formerName = (path: string, { remote, firstCommit }: Omit<folders.Identity, 'stamp'>): string =>
  `${path}#${hashOf(`${remote} ${firstCommit}`).slice(0, 6).toLowerCase()}`

/** The path's pauses and forgotten ranges then hold for both. */
function setAside(db: Db, path: string, old: folders.Folder): void {
  let name = formerName(path, old)
  while (folders.findFolder(db, hashOf(name))) name += '+'
  folders.renameFolder(db, path, name)
  for (const exclusion of exclusionsOn(db, []).filter(({ workspaceHash }) => workspaceHash === old.hash))
    saveExclusion(db, { ...exclusion, workspaceHash: hashOf(name) }, exclusion.own === 1)
}

/** A new folder keeps the pause that it arrives into, even if it is taken out of that workspace again. */
export function joinKin(db: Db, hash: string, { joins, follows }: Kin, takesOver: boolean): void {
  const related = follows ? folders.hashesWith(db, follows.hash) : []
  for (const pause of exclusionsOn(db, [])) {
    if (pause.to === null && related.includes(pause.workspaceHash!))
      saveExclusion(db, { ...pause, workspaceHash: hash }, pause.own === 1)
  }
  if (!joins) return
  if (takesOver && joins.joined === null) folders.setJoined(db, joins.hash, hash, true)
  else folders.setJoined(db, hash, joins.hash, true)
}

/** Ends the copies that `joinKin` made of a pause that another store has ended. */
export function endCopiesOf(db: Db, from: number): void {
  const pauses = exclusionsOn(db, []).filter((other) => other.kind === 'pause' && other.from === from)
  const folderOf = ({ workspaceHash }: Exclusion): folders.Folder | undefined =>
    folders.findFolder(db, workspaceHash ?? '')
  for (const open of pauses.filter(({ to }) => to === null)) {
    const ended = pauses.find((other) => {
      const [own, its] = [folderOf(open), folderOf(other)]
      return other.to !== null && own?.root === its?.root && (own?.automatic || its?.automatic)
    })
    if (ended) saveExclusion(db, { ...open, to: ended.to }, false)
  }
}

const part = (db: Db, diverged: folders.Folder[] = []): void =>
  diverged.forEach(({ hash }) => folders.setJoined(db, hash, null, true))

/** The workspace that a block may draw on there. A turn comes before any write, and must not wait for one. */
export function workspaceAt(db: Db, place: Place): string {
  if (!place.diverged?.length) return place.workspace
  const parted = db.tryWrite(() => {
    part(db, place.diverged)
    return folders.mainPathOf(db, place.joins?.hash ?? hashOf(place.path))
  })
  return parted ?? `${place.path}#`
}

function saveIdentity(db: Db, hash: string, repository: Repository, walked?: string): void {
  const { remote, stamp } = repository
  const known = folders.findFolder(db, hash)
  if (remote === undefined || !known) return
  const isCurrent = known.firstCommit !== null && (known.stamp === stamp || repository.has(known.firstCommit))
  const firstCommit = isCurrent ? known.firstCommit : (walked ?? repository.firstCommit ?? null)
  if (known.remote === remote && known.stamp === stamp && known.firstCommit === firstCommit) return
  folders.setIdentity(db, hash, { firstCommit, remote, stamp })
}

/** All but its path, which only comes with something that is kept of it. */
export function saveFolder(db: Db, { path, repository, supplants, diverged, ...kin }: Place): void {
  const hash = hashOf(path)
  part(db, diverged)
  if (supplants) setAside(db, path, supplants)
  if (kin.joins || !folders.findFolder(db, hash)) {
    folders.addFolder(db, hash, folders.spellingHashOf(path))
    // A workspace is named by a folder that exists.
    const joins = kin.joins && folders.findFolder(db, kin.joins.hash)
    joinKin(db, hash, { ...kin, joins }, !!joins && !!repository && (joins.path === null || isGone(joins)))
  }
  if (repository) return saveIdentity(db, hash, repository)
  const known = folders.findFolder(db, hash)!
  const stamp = known.remote === null && isOnDisk(path) ? stampOf(path) : null
  if (stamp && known.stamp !== stamp) folders.setIdentity(db, hash, { firstCommit: null, remote: null, stamp })
}

async function survey(db: Db, background: Background): Promise<void> {
  for (const { hash, path } of folders.allFolders(db)) {
    const repository = path !== null && (await isPresent(path)) ? Repository.at(path) : undefined
    const known = folders.findFolder(db, hash)
    if (!repository || !known || (known.firstCommit !== null && known.stamp === repository.stamp)) continue
    const walked = await repository.findFirstCommit(background.signal)
    await background.yield()
    await db.writeUnsynced(() => {
      const folder = folders.findFolder(db, hash)
      if (folder && isSameRepository(folder, repository)) saveIdentity(db, hash, repository, walked)
      else if (folder) setAside(db, path!, folder)
    })
  }
}

/** Identifies the repositories that an older version stored, or whose history is long, so that they can be followed. */
export const startSurvey = ({ db, background }: { db: Db; background: Background }): void =>
  background.start('survey', 'store', () => survey(db, background))
