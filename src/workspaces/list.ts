// The workspaces as the panel lists them.
import { NO_DIRECTORY } from '../model/entry.ts'
import { allFolders, charsBySource, entriesIn, type Folder, lastTimes, listPaths } from '../store/folders.ts'
import { sightingAt } from './identity.ts'
import { configuredLabels, labelsOf, type ReadAccess } from './labels.ts'
import { isSameFolder } from './matching.ts'
import { alikeAmong } from './offers.ts'
import { isWorkspacePaused, pausedWith } from './pauses.ts'
import { storedPlace } from './places.ts'
import { isPresent } from './presence.ts'
import type { WorkspaceView } from './results.ts'

/** Those that format 4 joined by itself, while the workspace has another folder that is still there too. */
export function doubtfulAmong(present: Folder[]): Folder[] {
  if (!present.some(({ automatic }) => automatic)) return []
  const own = present.filter((folder) => isSameFolder(folder, sightingAt(folder.path!)))
  return own.length > 1 ? own.filter(({ automatic, joined }) => automatic && joined) : []
}

/** The largest first. */
export async function workspaceViews(access: ReadAccess): Promise<WorkspaceView[]> {
  const { db } = access
  const presence = new Map(
    await Promise.all(listPaths(db).map(async ({ path }) => [path, await isPresent(path)] as const)),
  )
  const [labels, configured, lastActive, chars] = [
    labelsOf(access),
    configuredLabels(access),
    lastTimes(db),
    charsBySource(db),
  ]
  const folders = new Map(allFolders(db).map((folder) => [folder.path, folder]))
  const paths = listPaths(db).map((stored) => ({ ...stored, folder: folders.get(stored.path)! }))
  const mains = new Map(paths.map(({ path, main }) => [path, main]))
  const pairs = paths.flatMap(({ main, folder }) =>
    alikeAmong(folder, [...folders.values()]).map((other) => [main, mains.get(other.folder.path!)!]),
  )
  const views = Array.from(
    Map.groupBy(paths, ({ main }) => main),
    ([path, own]): WorkspaceView => {
      const alike = pairs.flatMap((pair) => (pair.includes(path) ? pair.filter((main) => main !== path) : []))
      const doubtful = doubtfulAmong(own.flatMap((stored) => (presence.get(stored.path) ? stored.folder : [])))
      const isGone = (stored: string): boolean => stored !== NO_DIRECTORY && presence.get(stored) === false
      return {
        path,
        label: labels.get(path)!,
        entries: entriesIn(own, path),
        excluded: isWorkspacePaused(db, path),
        labelledInConfig: configured.has(path),
        lastActive: lastActive.get(path) ?? null,
        gone: own.every((stored) => isGone(stored.path)),
        joined: own
          .filter((stored) => stored.path !== path)
          .map(({ path: joined, entries, folder }) => ({ path: joined, entries, doubtful: doubtful.includes(folder) })),
        alike: [...new Set(alike)],
        takesClones: own.some(({ folder }) => folder.clonesOf !== null),
        pausedWith: pausedWith(access, storedPlace(db, path)),
        chars: Object.fromEntries(
          chars.flatMap(({ main, source, chars: count }) => (main === path ? [[source, count]] : [])),
        ),
      }
    },
  )
  return views.sort((a, b) => b.entries - a.entries)
}
