import { invalid } from '../errors/error.ts'
import { message, ofField } from '../errors/message.ts'
import { listPaths, savePath } from '../store/folders.ts'
import { setSetting, settingsOf } from '../store/settings.ts'
import { type Label, labelsOf, type ReadAccess } from './labels.ts'
import { namedPlace, pathOf } from './places.ts'
import { saveFolder } from './save.ts'

export const labelWorkspace = (access: ReadAccess, { workspace, label }: Label): Promise<void> =>
  access.db.write(() => {
    const { db } = access
    const place = namedPlace(db, workspace)
    saveFolder(db, place)
    savePath(db, place)
    const main = pathOf(db, place.path)
    if ([...labelsOf(access)].some(([path, other]) => other === label && pathOf(db, path) !== main))
      throw invalid(ofField('label', message('labelInUse')))
    const chosen = settingsOf<string>(db, 'label')
    if (label) return setSetting(db, 'label', main, label)
    // Another of its folders may have brought one along.
    for (const stored of listPaths(db))
      if (stored.main === main && chosen.has(stored.path)) setSetting(db, 'label', stored.path, null)
  })
