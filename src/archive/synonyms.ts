import { invalid } from '../errors/error.ts'
import { message, ofField } from '../errors/message.ts'
import type { WriteAccess } from '../policy/admission.ts'
import type { Db } from '../store/db.ts'
import { refOf } from '../store/ids.ts'
import { removeSetting, setSetting, settingsOf } from '../store/settings.ts'
import type { Masker } from '../text/secrets/mask.ts'
import { buildThesaurus, BUILT_IN_SYNONYMS, type Thesaurus } from '../text/synonyms.ts'
import type { SynonymGroup } from './results.ts'

export const listSynonyms = (db: Db): SynonymGroup[] =>
  Array.from(settingsOf<string[]>(db, 'synonyms'), ([id, words]) => ({ id, words }))

export function synonymGroupOf(masker: Masker, given: string[]): SynonymGroup {
  const words = [...new Set(given.map((word) => masker.mask(word.trim())))].sort()
  if (words.length < 2) throw invalid(ofField('words', message('needsTwoWords')))
  return { id: refOf(JSON.stringify(words)), words }
}

export async function addSynonyms({ db, masker }: WriteAccess, words: string[]): Promise<SynonymGroup> {
  const group = synonymGroupOf(masker, words)
  await db.write(() => setSetting(db, 'synonyms', group.id, group.words))
  return group
}

export const removeSynonyms = (db: Db, id: string): Promise<void> => db.write(() => removeSetting(db, 'synonyms', id))

let built: { ids: string; thesaurus: Thesaurus } | undefined

export function thesaurusOf(db: Db): Thesaurus {
  const own = listSynonyms(db)
  const ids = own.map(({ id }) => id).join()
  if (built?.ids !== ids)
    built = { ids, thesaurus: buildThesaurus([...BUILT_IN_SYNONYMS, ...own.map(({ words }) => words)]) }
  return built.thesaurus
}
