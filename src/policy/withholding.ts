// A person's word is about a fact. So it keeps from the model a marked passage, and what repeats anything marked.
import type { PassageMark, Statement } from '../model.ts'
import type { Db } from '../store/db.ts'
import { markedKeys, markedRequests, passageMarks } from '../store/marked.ts'
import {
  blanked,
  byFirstTokens,
  echoes,
  isStatement,
  type KeyWords,
  keyWordsBySentence,
  mentions,
  repeatsIn,
  restates,
  type Sought,
  tokensOf,
  unlessNews,
} from '../text/repeats.ts'
import { textOf } from '../text/sentences.ts'
import { withoutControlCodes } from '../text/terminal.ts'

/** Beyond their own replies, only so many marked entries are looked for, by so many of their sentences. */
const FOLLOWED = { entries: 200, sentences: 20 }

/** What a viewer may not be given, as `visibility.ts` decides it. */
export interface Judge {
  read(keys: number[]): Statement[]
  /** The mark that keeps the whole entry from the viewer, a replacement counting as a retraction. */
  markOn(entry: Statement): PassageMark['mark'] | undefined
  applies(mark: PassageMark['mark']): boolean
}

/** A sentence that is kept from the viewer. */
interface Original {
  entry: Statement
  words: KeyWords
  isHidden: boolean
}

/** Reading key words is slow, so those of the followed entries are kept from one viewer to the next. */
const lastRead = new WeakMap<Db, Map<string, KeyWords[]>>()

/** What is hidden errs toward silence. What is only outdated must not take its successor along. */
const inReply = ({ words, isHidden }: Original): Sought => ({ words, test: isHidden ? mentions : unlessNews(echoes) })
const elsewhere = ({ words, isHidden }: Original): Sought => ({
  words,
  test: isHidden ? restates : unlessNews(restates),
})

/** Whether a later entry, outside the original's exchange, goes with it if it restates it. */
function reaches({ entry: original, isHidden }: Original, { source, note, time, workspace }: Statement): boolean {
  if (time <= original.time || source === 'user') return false
  if (isHidden) return !note || note.author === 'model'
  // It may hold in another workspace, and a note may have been written to say that it holds again.
  return source === 'assistant' && (original.workspace ?? workspace) === workspace
}

/** For one viewer, who lasts for one operation. */
export class Withholding {
  readonly #db: Db
  readonly #judge: Judge
  readonly #passages: Map<string, PassageMark[]>
  readonly #requests = new Map<number, Original[]>()
  #followed: Map<string, Original[]> | undefined

  constructor(db: Db, judge: Judge) {
    this.#db = db
    this.#judge = judge
    this.#passages = passageMarks(db)
  }

  /** Each with its text less what is withheld of it. */
  applyTo(entries: Statement[]): Statement[] {
    const replies = entries.filter(({ source }) => source === 'assistant' || source === 'tool').map(({ key }) => key)
    const requests = new Map(
      (replies.length > 0 ? markedRequests(this.#db, replies) : []).map(({ key, request }) => [key, request]),
    )
    return entries.map((entry) => {
      const request = requests.get(entry.key)
      const sought = entry.reinstated
        ? []
        : [
            ...[...(request ? this.#request(request) : []), ...this.#citedBy(entry)].map(inReply),
            ...this.#restatedIn(entry).map(elsewhere),
          ]
      const marked = this.#passagesOf(entry)
      if (sought.length + marked.length === 0) return entry
      const shown = withoutControlCodes(entry.text)
      const spans = [...marked, ...repeatsIn(shown, sought)]
      if (spans.length === 0) return entry
      const text = blanked(shown, spans)
      return { ...entry, text, withheld: /[\p{L}\p{N}]/u.test(text) ? 'part' : 'all' }
    })
  }

  /** Whether anything said in the session is kept from the viewer. */
  touches(session: string): boolean {
    const marked = this.#judge.read(markedKeys(this.#db, { session, limit: FOLLOWED.entries }))
    return marked.some((entry) => !entry.note && (this.#judge.markOn(entry) ?? this.#passagesOf(entry)[0]))
  }

  #passagesOf({ ref }: Statement): PassageMark[] {
    return this.#passages.get(ref)?.filter(({ mark }) => this.#judge.applies(mark)) ?? []
  }

  #originalsOf(entry: Statement, read: (text: string) => KeyWords[] = keyWordsBySentence): Original[] {
    const text = withoutControlCodes(entry.text)
    const whole = this.#judge.markOn(entry)
    const parts = [...(whole ? [{ mark: whole, start: 0, end: text.length }] : []), ...this.#passagesOf(entry)]
    return parts.flatMap((part) =>
      read(textOf(text, part)).map((words) => ({ entry, words, isHidden: part.mark === 'neverInject' })),
    )
  }

  #request(key: number): Original[] {
    if (!this.#requests.has(key))
      this.#requests.set(
        key,
        this.#judge.read([key]).flatMap((entry) => this.#originalsOf(entry)),
      )
    return this.#requests.get(key)!
  }

  /** The assistant's note, or a rule that was kept, is drawn from the messages that it cites. */
  #citedBy({ note }: Statement): Original[] {
    const refs =
      note?.author === 'model' || note?.slot === 'rules' ? note.cites.filter((ref) => ref !== note.replaces) : []
    if (refs.length === 0) return []
    return markedKeys(this.#db, { refs, limit: refs.length }).flatMap((key) => this.#request(key))
  }

  /** The followed sentences that have at least half of their words somewhere in the entry. */
  #restatedIn(entry: Statement): Original[] {
    if (entry.source === 'user' || (this.#followed ??= this.#follow()).size === 0) return []
    const counts = new Map<Original, number>()
    for (const token of tokensOf(withoutControlCodes(entry.text))) {
      for (const original of this.#followed.get(token) ?? []) counts.set(original, (counts.get(original) ?? 0) + 1)
    }
    return [...counts].flatMap(([original, count]) =>
      2 * count >= original.words.length && reaches(original, entry) ? original : [],
    )
  }

  /** By the first token of each of their words. */
  #follow(): Map<string, Original[]> {
    const [known, kept] = [lastRead.get(this.#db), new Map<string, KeyWords[]>()]
    const read = (text: string): KeyWords[] =>
      kept.set(text, known?.get(text) ?? keyWordsBySentence(text, isStatement, FOLLOWED.sentences)).get(text)!
    const marked = this.#judge.read(markedKeys(this.#db, { limit: FOLLOWED.entries }))
    const originals = marked.flatMap((entry) => this.#originalsOf(entry, read))
    lastRead.set(this.#db, kept)
    return byFirstTokens(originals)
  }
}
