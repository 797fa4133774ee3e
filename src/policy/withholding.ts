// What people's acts reach in an entry. It is all read from their lists: nothing is guessed here.
import { type Act, type Reached, reachOver } from '../model/act.ts'
import { type Entry, type Statement, withExtras } from '../model/entry.ts'
import { type Fact, wordsOfFact } from '../model/fact.ts'
import { lastActTime, phraseActs, reachInForce, unlistedActs } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { type Derivation, lastDerived } from '../store/pass.ts'
import { getState } from '../store/settings.ts'
import { hasPhrase } from '../text/phrase.ts'
import { textOf } from '../text/sentences.ts'
import { blanked, hasWords, sentencesWith } from '../text/spans.ts'

/** Whether it is a message of the user's, or a note that the model did not write. */
export const isUsersOwn = ({ source, note }: Pick<Entry, 'source' | 'note'>): boolean =>
  source === 'user' || (!!note && note.author !== 'model')

/** What the user says after an act is their word on it, and joins no list of it. */
export const mayBeListed = (entry: Entry, actTime: number): boolean => entry.time <= actTime || !isUsersOwn(entry)

/** Whoever writes a note means it to be kept, so no pause keeps it out. */
export const escapesPauses = (entry: Pick<Entry, 'source' | 'note'>): boolean => !!entry.note && isUsersOwn(entry)

/** A phrase hides a fact by the fact's own words, whatever its messages have. */
export const isHiddenByPhrase = ({ fields }: Fact, phrase: string): boolean => hasPhrase(wordsOfFact(fields), phrase)

/** It reads the hidden phrases once, so make one for each read. */
export class Withholding {
  readonly #phrases: Act[]
  readonly #db: Db
  readonly #now: number
  #isUnchecked: ((entry: Entry) => boolean) | undefined

  constructor(db: Db, now: number) {
    this.#db = db
    this.#now = now
    this.#phrases = phraseActs(db)
  }

  get hasPhrases(): boolean {
    return this.#phrases.length > 0
  }

  /** By key, ticked or not. A hidden phrase reaches each sentence that has it, unless that was released. */
  reachedIn(entries: Entry[]): Map<number, Reached[]> {
    const reached = reachInForce(
      this.#db,
      entries.map(({ key }) => key),
      this.#now,
    )
    for (const { id: act, phrase } of this.#phrases) {
      for (const { key, text } of entries) {
        const listed = reached.get(key) ?? []
        const own = listed.filter((reach) => reach.act === act)
        const found = sentencesWith(text, phrase!, own).map((span): Reached => ({
          ...reachOver(act, key, span),
          mark: 'neverInject',
        }))
        reached.set(key, [...listed, ...found])
      }
    }
    return reached
  }

  /** For text that is no entry's: a line of an instruction file, a title or a branch's name. */
  hasHiddenPhrase(text: string): boolean {
    return this.#phrases.some(({ phrase }) => hasPhrase(text, phrase!))
  }

  /** A fact is hidden by a phrase in its own words, and with any message that it rests on. */
  hidesFact(fact: Fact, areShown: (keys: number[]) => boolean): boolean {
    return this.#phrases.some(({ phrase }) => isHiddenByPhrase(fact, phrase!)) || !areShown(fact.basis)
  }

  /** With what these marks withhold blanked. What may yet join a list is withheld whole until that is known. */
  applyTo(given: Statement, marks: Act['mark'][]): Statement {
    // Control codes may hold what no mark has seen, such as a link's address.
    const plain = { ...given, verbatim: given.text }
    const entry = this.hasPhrases ? this.#withoutHiddenNames(plain) : plain
    const isUnchecked = (this.#isUnchecked ??= this.#uncheckedTest())(entry)
    if (isUnchecked) return { ...entry, text: '…', verbatim: '…', withheld: 'all' }
    if (entry.reached.length === 0) return entry
    const spans = entry.reached.filter(({ ticked, mark }) => ticked && marks.includes(mark))
    const text = spans.length > 0 ? blanked(entry.text, spans) : entry.text
    const values = entry.reached.flatMap(({ ticked, value }) => (!ticked && value ? textOf(text, value).trim() : []))
    const doubted = [...new Set(values)].filter(hasWords)
    if (spans.length === 0) return { ...entry, doubted }
    return { ...entry, text, verbatim: text, doubted, withheld: hasWords(text) ? 'part' : 'all' }
  }

  #withoutHiddenNames({ branch, subfolder, note, ...entry }: Statement): Statement {
    const unlessHidden = (name: string | null): string | null => (name && this.hasHiddenPhrase(name) ? null : name)
    return {
      ...entry,
      branch: unlessHidden(branch),
      subfolder: unlessHidden(subfolder),
      note: note && withExtras(note, unlessHidden),
    }
  }

  #uncheckedTest(): (entry: Entry) => boolean {
    const db = this.#db
    const lastAct = lastActTime(db)
    if (lastAct === null) return () => false
    const hasUnlisted = unlistedActs(db).length > 0
    const head = lastDerived(db)
    const { done, last, isUnchecked } = getState<Derivation>(db, 'derivation')!
    return (entry) => {
      const { key } = entry
      if (isUsersOwn(entry)) return key > head && mayBeListed(entry, lastAct)
      return hasUnlisted || key > head || (!!isUnchecked && key > done && key <= last)
    }
  }
}
