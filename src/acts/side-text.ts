// The text that is stored beside entries' own: titles, facts, the names of branches and subfolders, and notes' tags and bans.
import { reindex } from '../indexing/derive.ts'
import { type Entry, extrasOf, withExtras } from '../model/entry.ts'
import { type Fact, wordsOfFact } from '../model/fact.ts'
import type { Db } from '../store/db.ts'
import { countEntries, latestEntries, passesFilter } from '../store/entries.ts'
import { eraseOriginNames, originNames } from '../store/erase.ts'
import { factsOf } from '../store/facts.ts'
import type { Filter } from '../store/filter.ts'
import { setNoteFields } from '../store/rewrite.ts'
import { requestScrub } from '../store/scrub.ts'
import { allSessions } from '../store/sessions.ts'
import { eraseFact } from './remove-fact.ts'
import { eraseTitlesWhere } from './scrub.ts'

type Test = (text: string) => boolean

interface SideText {
  all(db: Db): string[]
  erase(db: Db, has: Test, within: Filter): void
}

const TITLES: SideText = {
  all: (db) => allSessions(db).flatMap(({ title }) => title ?? []),
  erase(db, has, within) {
    // No filter can spare the title of a session that has no entries.
    const isWithin = (session: string): boolean =>
      countEntries(db, { ...within, session }) > 0 || countEntries(db, { session }) === 0
    eraseTitlesWhere(db, (title, session) => has(title) && isWithin(session))
  },
}

export const factsWhere = (db: Db, has: Test, within: Filter): Fact[] =>
  factsOf(db).filter(({ source, fields }) => has(wordsOfFact(fields)) && passesFilter(db, source, within))

const FACTS: SideText = {
  all: (db) => factsOf(db).map(({ fields }) => wordsOfFact(fields)),
  erase(db, has, within) {
    for (const { id } of factsWhere(db, has, within)) eraseFact(db, id)
  },
}

const ORIGINS: SideText = {
  all: originNames,
  erase(db, has, within) {
    const names = originNames(db).filter(has)
    eraseOriginNames(db, names, within)
    if (names.length > 0) requestScrub(db)
  },
}

const allNotes = (db: Db): Entry[] => latestEntries(db, { source: 'note' }, -1)

const TAGS_AND_BANS: SideText = {
  all: (db) => allNotes(db).flatMap(({ note }) => extrasOf(note)),
  erase(db, has, within) {
    const notes = allNotes(db).filter(({ key, note }) => extrasOf(note).some(has) && passesFilter(db, key, within))
    for (const { key, note } of notes)
      setNoteFields(
        db,
        key,
        withExtras(note!, (extra) => (has(extra) ? null : extra)),
      )
    reindex(
      db,
      notes.map(({ key }) => key),
    )
    if (notes.length > 0) requestScrub(db)
  },
}

const KINDS = [TITLES, FACTS, ORIGINS, TAGS_AND_BANS]

export const allSideText = (db: Db): string[] => KINDS.flatMap((kind) => kind.all(db))

/** Erases whatever of it passes the test. Call inside a transaction. */
export function eraseSideText(db: Db, has: Test, within: Filter = {}): void {
  for (const kind of KINDS) kind.erase(db, has, within)
}
