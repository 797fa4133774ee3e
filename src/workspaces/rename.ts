import type { Db } from '../store/db.ts'
import { listPaths, savePath } from '../store/folders.ts'
import { setSetting, settingsOf } from '../store/settings.ts'
import type { Label } from './labels.ts'
import { namedPlace, pathOf } from './places.ts'
import { saveFolder } from './save.ts'

export const labelWorkspace = (db: Db, { workspace, label }: Label): Promise<void> =>
  db.write(() => {
    const place = namedPlace(db, workspace)
    saveFolder(db, place)
    savePath(db, place)
    const main = pathOf(db, place.path)
    const chosen = settingsOf<string>(db, 'label')
    if (label) return setSetting(db, 'label', main, label)
    // Another of its folders may have brought one along.
    for (const stored of listPaths(db))
      if (stored.main === main && chosen.has(stored.path)) setSetting(db, 'label', stored.path, null)
  })
