// Stores what has been found out about a place. Call inside a transaction, before anything is admitted there.
import type { Background } from '../background.ts'
import type { Db } from '../store/db.ts'
import { exclusionsOn, saveExclusion } from '../store/exclusions.ts'
import * as folders from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import { Repository } from './git.ts'
import { isGone, isSameRepository, type Kin, repositoryOf } from './matching.ts'
import { isPresent } from './presence.ts'
import type { Place } from './places.ts'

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
  if (takesOver) folders.setJoined(db, joins.root, hash, true)
  else folders.setJoined(db, hash, joins.root, true)
}

/** Two clones that joined by themselves part when one gets a remote of its own, as a project made from a template does. */
function partFromOtherRemotes(db: Db, hash: string, remote: string): void {
  const all = folders.allFolders(db)
  const own = all.find((folder) => folder.hash === hash)!
  for (const other of all) {
    const link = own.joined === other.hash ? own : other.joined === hash ? other : undefined
    if (link?.automatic && (repositoryOf(other)?.remote ?? remote) !== remote) folders.setJoined(db, link.hash, null)
  }
}

function saveIdentity(db: Db, hash: string, repository: Repository, walked?: string): void {
  const { remote, stamp } = repository
  const known = folders.findFolder(db, hash)
  if (remote === undefined || !known) return
  const isCurrent = known.firstCommit !== null && (known.stamp === stamp || repository.has(known.firstCommit))
  const firstCommit = isCurrent ? known.firstCommit : (walked ?? repository.firstCommit ?? null)
  if (known.remote === remote && known.stamp === stamp && known.firstCommit === firstCommit) return
  folders.setIdentity(db, hash, { firstCommit, remote, stamp })
  if (known.remote !== remote) partFromOtherRemotes(db, hash, remote)
}

/** All but its path, which only comes with something that is kept of it. */
export function saveFolder(db: Db, { path, repository, supplants, ...kin }: Place): void {
  const hash = hashOf(path)
  if (supplants) setAside(db, path, supplants)
  if (!folders.findFolder(db, hash)) {
    folders.addFolder(db, hash, folders.spellingHashOf(path))
    // A workspace is named by a folder that exists.
    const main = kin.joins && folders.findFolder(db, kin.joins.root)!
    joinKin(db, hash, kin, !!main && !!repository && (main.path === null || isGone(main)))
  }
  if (repository) saveIdentity(db, hash, repository)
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
