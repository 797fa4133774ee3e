// The list of workspaces, and their labels.
import type { Config } from '../config.ts'
import { isWorkspacePaused } from '../policy/restrictions.ts'
import type { Db } from '../store/db.ts'
import { lastTimes, listWorkspaces, saveWorkspace, setWorkspaceTitle } from '../store/sessions.ts'
import { setSetting, settingsOf } from '../store/settings.ts'
import type { WorkspaceView } from '../views.ts'
import { pathOf, workspaceOf } from './paths.ts'

export interface ReadAccess {
  db: Db
  config: Pick<Config, 'workspaceLabels'>
}

interface Label {
  workspace: string
  label: string
}

/** By path. The config comes first, then the panel, then the host's title, then the folder's name. */
export function labelsOf({ db, config }: ReadAccess): Map<string, string> {
  const workspaces = listWorkspaces(db)
  const namesakes = Map.groupBy(workspaces, ({ name, title }) => title ?? name)
  const defaults = workspaces.map(({ path, name, title }): [string, string] => {
    const label = title ?? name
    return [path, namesakes.get(label)!.length > 1 ? `${path.split('/').at(-2)}/${label}` : label]
  })
  const configured = Object.entries(config.workspaceLabels).map(([path, label]): [string, string] => [
    pathOf(db, path),
    label,
  ])
  return new Map([...defaults, ...settingsOf<string>(db, 'label'), ...configured])
}

export function workspaceViews(access: ReadAccess): WorkspaceView[] {
  const labels = labelsOf(access)
  const configured = Object.keys(access.config.workspaceLabels).map((path) => pathOf(access.db, path))
  const lastActive = lastTimes(access.db)
  return listWorkspaces(access.db).map(({ path, entries }) => ({
    path,
    entries,
    label: labels.get(path)!,
    excluded: isWorkspacePaused(access.db, path),
    labelledInConfig: configured.includes(path),
    lastActive: lastActive.get(path) ?? null,
  }))
}

export const labelWorkspace = (db: Db, { workspace, label }: Label): Promise<void> =>
  db.write(() => {
    const place = workspaceOf(db, workspace)
    saveWorkspace(db, place)
    setSetting(db, 'label', place.path, label || null)
  })

export const titleWorkspaces = (db: Db, titles: Label[]): Promise<void> =>
  db.writeUnsynced(() => titles.forEach(({ workspace, label }) => setWorkspaceTitle(db, pathOf(db, workspace), label)))
