// The text that is stored beside entries' own: titles, facts, the names of branches and subfolders, and notes' tags and bans.
import { reindex } from '../indexing/derive.ts'
import { extrasOf, withExtras } from '../model/entry.ts'
import { type Fact, wordsOfFact } from '../model/fact.ts'
import type { Db } from '../store/db.ts'
import { countEntries, latestEntries, passesFilter } from '../store/entries.ts'
import { eraseOriginNames, eraseTitles, originNames } from '../store/erase.ts'
import { factsOf } from '../store/facts.ts'
import type { Filter } from '../store/filter.ts'
import { setNoteFields } from '../store/rewrite.ts'
import { requestScrub } from '../store/scrub.ts'
import { allSessions } from '../store/sessions.ts'
import { noteForgottenPhrases } from './phrases.ts'
import { eraseFact } from './remove-fact.ts'

type Test = (text: string) => boolean

interface SideText {
  kind: 'title' | 'fact' | 'origin' | 'tag or ban'
  texts: string[]
  /** Call inside a transaction. */
  erase(): void
}

type Finder = (db: Db, has: Test, within: Filter) => SideText[]

const titles: Finder = (db, has, within) =>
  allSessions(db).flatMap(({ id: session, title }) => {
    // No filter can spare the title of a session that has no entries.
    const isWithin = (): boolean => countEntries(db, { ...within, session }) > 0 || countEntries(db, { session }) === 0
    return title !== null && has(title) && isWithin()
      ? { kind: 'title', texts: [title], erase: () => eraseTitles(db, [session]) }
      : []
  })

export const factsWhere = (db: Db, has: Test, within: Filter): Fact[] =>
  factsOf(db).filter(({ source, fields }) => has(wordsOfFact(fields)) && passesFilter(db, source, within))

const facts: Finder = (db, has, within) =>
  factsWhere(db, has, within).map(({ id, fields }) => ({
    kind: 'fact',
    texts: [wordsOfFact(fields)],
    erase: () => eraseFact(db, id),
  }))

/** As one, since erasing goes through every entry's origin. */
const origins: Finder = (db, has, within) => {
  const texts = originNames(db, within).filter(has)
  return texts.length > 0 ? [{ kind: 'origin', texts, erase: () => eraseOriginNames(db, texts, within) }] : []
}

const tagsAndBans: Finder = (db, has, within) =>
  latestEntries(db, { source: 'note' }, -1)
    .filter(({ key, note }) => extrasOf(note).some(has) && passesFilter(db, key, within))
    .map(({ key, note }) => ({
      kind: 'tag or ban',
      texts: extrasOf(note).filter(has),
      erase() {
        setNoteFields(
          db,
          key,
          withExtras(note!, (extra) => (has(extra) ? null : extra)),
        )
        reindex(db, [key])
      },
    }))

/** Whatever of it passes the test. */
export const findSideText = (db: Db, has: Test, within: Filter = {}): SideText[] =>
  [titles, facts, origins, tagsAndBans].flatMap((find) => find(db, has, within))

/** Call inside a transaction. */
export function eraseSideText(db: Db, found: SideText[]): void {
  for (const text of found) text.erase()
  if (found.length > 0) requestScrub(db)
}

/** A title, a fact, a branch's name or a hidden phrase may have the text, though no message has it. */
export function eraseDerivedText(db: Db, has: Test, within?: Filter): void {
  noteForgottenPhrases(db, has)
  eraseSideText(db, findSideText(db, has, within))
}
