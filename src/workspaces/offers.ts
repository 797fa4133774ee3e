// The joins that are offered. None is made unasked.
import type { z } from 'zod'
import { MemoryError } from '../errors/error.ts'
import { message } from '../errors/message.ts'
import type { Indexer } from '../indexing/indexer.ts'
import type { Db } from '../store/db.ts'
import {
  allFolders,
  entriesIn,
  findFolder,
  type Folder,
  isRepository,
  listPaths,
  savePath,
  setAnswered,
  setClonesOf,
} from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import { mayJoinAlways, type Resemblance } from '../wording/workspaces.ts'
import type * as inputs from './inputs.ts'
import { labelsOf, type ReadAccess } from './labels.ts'
import { type Alike, resemblanceTo } from './matching.ts'
import { alikeOf, folderOf, type Place } from './places.ts'
import type { JoinOffer } from './results.ts'
import { joinFolders, saveFolder } from './save.ts'

const MOST_OFFERS = 3

/** Those of `others` that may be the same project. Many projects lie inside one plain folder. */
export function alikeAmong(own: Alike, others: Folder[]): { folder: Folder; why: Resemblance }[] {
  const resembles = resemblanceTo(own)
  return others.flatMap((folder) => {
    const why = folder.path === null ? undefined : resembles(folder)
    return why && (why !== 'inside' || isRepository(folder)) ? { folder, why } : []
  })
}

/** Workspaces that were there before this place and resemble it, the largest first, until the user has answered. */
export function offersAt(access: ReadAccess, place: Place): JoinOffer[] {
  const { db } = access
  const own = folderOf(db, place)
  if (own?.answered || place.joins) return []
  const earlier = allFolders(db).filter(({ root, key }) => root !== own?.root && key! < (own?.key ?? Infinity))
  const alike = earlier.length > 0 ? alikeAmong(alikeOf(db, place), earlier) : []
  if (alike.length === 0) return []
  const labels = labelsOf(access)
  const paths = listPaths(db)
  const offers = Array.from(Map.groupBy(alike, ({ folder }) => folder.root).values(), (same): JoinOffer => {
    const { folder, why } = same.find((one) => mayJoinAlways(one.why)) ?? same[0]!
    const { main } = paths.find(({ path }) => path === folder.path)!
    const entries = entriesIn(paths, main)
    return { id: folder.key!, path: main, label: labels.get(main)!, entries, why }
  })
  return offers
    .filter(({ entries }) => entries > 0)
    .sort((a, b) => b.entries - a.entries)
    .slice(0, MOST_OFFERS)
}

const folderWithKey = (db: Db, id: number): Folder => allFolders(db).find(({ key }) => key === id)!

/** Gives the offer that was taken; null if the place is to stay apart. */
export async function answerOffer(
  access: ReadAccess & { indexer: Indexer },
  placed: () => Place,
  { join, id, always }: z.output<typeof inputs.offerAnswer>,
): Promise<JoinOffer | null> {
  const { db, indexer } = access
  const { taken, mayCorrect } = await db.write(() => {
    const place = placed()
    const hash = hashOf(place.path)
    const offer = join ? offersAt(access, place).find((one) => one.id === (id ?? one.id)) : null
    if (offer === undefined) throw new MemoryError('not_found', message('noOffer'))
    if (always && !mayJoinAlways(offer?.why)) throw new MemoryError('invalid', message('notSameRemote'))
    saveFolder(db, place)
    setAnswered(db, hash)
    if (!offer) return { taken: null }
    savePath(db, place)
    const mayCorrect = joinFolders(db, hash, folderWithKey(db, offer.id).hash)
    const { root, remote } = findFolder(db, hash)!
    if (always) setClonesOf(db, root, remote)
    return { taken: offer, mayCorrect }
  })
  if (mayCorrect) await indexer.startAfresh()
  return taken
}
