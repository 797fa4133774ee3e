import type { Config } from '../model/config.ts'
import type { Db } from '../store/db.ts'
import { listPaths, setFolderTitle } from '../store/folders.ts'
import { settingsOf } from '../store/settings.ts'
import { pathOf } from './places.ts'
import { spellingOf, UNSAVED, withoutTag } from './spelling.ts'

export interface ReadAccess {
  db: Db
  config: Pick<Config, 'workspaceLabels'>
}

export interface Label {
  workspace: string
  label: string
}

export const configuredLabels = ({ db, config }: ReadAccess): Map<string, string> =>
  new Map(Object.entries(config.workspaceLabels).map(([path, label]) => [pathOf(db, path), label]))

/** By the path of any of a workspace's folders. The config comes first, then the panel, the host's title and the folder's name. */
export function labelsOf(access: ReadAccess): Map<string, string> {
  const paths = listPaths(access.db)
  const chosen = settingsOf<string>(access.db, 'label')
  const mains = paths.filter(({ path, main }) => path === main)
  const namesakes = Map.groupBy(mains, ({ name, title }) => title ?? name)
  const labels = new Map<string, string>()
  for (const { path, name, title } of mains) {
    const label = title ?? name
    const tag = path.slice(withoutTag(path).length)
    labels.set(path, namesakes.get(label)!.length > 1 ? `${path.split('/').at(-2)}/${label}${tag}` : label)
  }
  // A label of the folder that names the workspace comes after those of the others, and so wins.
  for (const { path, main } of [...paths, ...mains]) if (chosen.has(path)) labels.set(main, chosen.get(path)!)
  for (const [path, label] of configuredLabels(access)) labels.set(path, label)
  for (const { path, main } of paths) labels.set(path, labels.get(main)!)
  return labels
}

/** One that is not stored yet goes by its folder's name. */
export const labelOf = (
  access: ReadAccess,
  workspace: string,
  { name } = spellingOf(workspace.endsWith(UNSAVED) ? withoutTag(workspace) : workspace),
): string => labelsOf(access).get(workspace) ?? name

/** The path that a label stands for. Anything else is taken for a path already. */
export function pathOfLabel(access: ReadAccess, name: string): string {
  const labels = labelsOf(access)
  return labels.has(name) ? name : (pathOf(access.db, [...labels].find(([, label]) => label === name)?.[0]) ?? name)
}

/** A stored one, by its label or by any directory in it. */
export function workspaceNamed(access: ReadAccess, name: string): string | null {
  const workspace = pathOf(access.db, pathOfLabel(access, name))
  return labelsOf(access).has(workspace) ? workspace : null
}

export const titleWorkspaces = (db: Db, titles: Label[]): Promise<void> =>
  db.writeUnsynced(() =>
    titles.forEach(({ workspace, label }) => setFolderTitle(db, spellingOf(workspace).path, label)),
  )
