// The workspaces as the panel lists them.
import { isWorkspacePaused } from '../policy/restrictions.ts'
import { allFolders, charsBySource, type Folder, lastTimes, listPaths } from '../store/folders.ts'
import type { WorkspaceView } from '../views.ts'
import { checkoutOf } from './checkout.ts'
import { configuredLabels, labelsOf, type ReadAccess } from './labels.ts'
import { NO_DIRECTORY, spellingOf } from './places.ts'
import { isPresent } from './presence.ts'

const withoutTag = (path: string | null): string | undefined => path?.replace(/#[\w+-]+$/, '')

/** Not enough to join them unasked, or they were apart before. Forks and projects of one template differ by their remotes. */
const seemOne = (a: Folder, b: Folder): boolean =>
  (['spelling', 'stamp', 'remote'] as const).some((sign) => a[sign] && a[sign] === b[sign]) ||
  (a.firstCommit !== null &&
    a.firstCommit === b.firstCommit &&
    [a, b].some(({ remote, automatic, joined }) => !remote || (automatic && !joined))) ||
  withoutTag(a.path) === withoutTag(b.path)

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
  const paths = listPaths(db).map((stored) => {
    const root = presence.get(stored.path) ? checkoutOf(stored.path)?.root : undefined
    return { ...stored, folder: folders.get(stored.path)!, within: root && spellingOf(root).path }
  })
  const views = Array.from(
    Map.groupBy(paths, ({ main }) => main),
    ([path, own]): WorkspaceView => {
      const alike = paths.filter(
        (other) =>
          other.main !== path &&
          own.some(({ folder, within }) => within === other.path || seemOne(folder, other.folder)),
      )
      const isGone = (stored: string): boolean => stored !== NO_DIRECTORY && presence.get(stored) === false
      return {
        path,
        label: labels.get(path)!,
        entries: own.reduce((sum, { entries }) => sum + entries, 0),
        excluded: isWorkspacePaused(db, path),
        labelledInConfig: configured.has(path),
        lastActive: lastActive.get(path) ?? null,
        gone: own.every((stored) => isGone(stored.path)),
        joined: own
          .filter((stored) => stored.path !== path)
          .map(({ path: joined, entries }) => ({ path: joined, entries })),
        alike: [...new Set(alike.map(({ main }) => main))],
        chars: Object.fromEntries(
          chars.flatMap(({ main, source, chars: count }) => (main === path ? [[source, count]] : [])),
        ),
      }
    },
  )
  return views.sort((a, b) => b.entries - a.entries)
}
