// A person's word is about a fact. So it keeps from the model a marked passage, and the assistant's repeats of what is marked.
import type { PassageMark, Span, Statement } from '../model.ts'
import type { Db } from '../store/db.ts'
import { markedKeys, markedRequests, passageMarks } from '../store/marked.ts'
import {
  blanked,
  echoes,
  keyWordsBySentence,
  type KeyWords,
  repeatsIn,
  type RepeatTest,
  restates,
  restatesValue,
} from '../text/repeats.ts'
import { textOf } from '../text/sentences.ts'
import { withoutControlCodes } from '../text/terminal.ts'

/** Beyond their own replies, only this many of the newest marked entries are looked for. */
const MOST_FOLLOWED = 200

/** What a viewer may not be given, as `visibility.ts` decides it. */
export interface Judge {
  read(keys: number[]): Statement[]
  /** The mark that keeps the whole entry from the viewer, a replacement counting as a retraction. */
  markOn(entry: Statement): PassageMark['mark'] | undefined
  applies(mark: PassageMark['mark']): boolean
}

interface Original {
  entry: Statement
  sentences: { words: KeyWords; isHidden: boolean }[]
}

/** For one viewer, who lasts for one operation. */
export class Withholding {
  readonly #db: Db
  readonly #judge: Judge
  readonly #passages: Map<string, PassageMark[]>
  readonly #originals = new Map<number, Original>()
  #followed: Original[] | undefined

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
      const originals = this.#repeatedBy(entry, requests.get(entry.key))
      const marked = this.#passagesOf(entry)
      if (originals.length + marked.length === 0) return entry
      const shown = withoutControlCodes(entry.text)
      const spans: Span[] = [...marked, ...repeatsIn(shown, originals)]
      if (spans.length === 0) return entry
      const text = blanked(shown, spans)
      return { ...entry, text, withheld: /[\p{L}\p{N}]/u.test(text) ? 'part' : 'all' }
    })
  }

  /** Whether anything said in the session is kept from the viewer. */
  touches(session: string): boolean {
    return this.#newest().some(({ entry }) => entry.session === session && !entry.note)
  }

  #passagesOf({ ref }: Statement): PassageMark[] {
    return this.#passages.get(ref)?.filter(({ mark }) => this.#judge.applies(mark)) ?? []
  }

  #repeatedBy(entry: Statement, request: number | undefined): { words: KeyWords; test: RepeatTest }[] {
    const isAssistants = entry.source === 'assistant' || entry.note?.author === 'model'
    if (entry.reinstated || (!isAssistants && request === undefined)) return []
    const earlier = isAssistants
      ? this.#newest().filter(({ entry: other }) => other.time < entry.time && other.ref !== entry.note?.replaces)
      : []
    const answered = (request ? this.#read([request]) : []).concat(
      earlier.filter(({ entry: other }) => entry.note?.cites.includes(other.ref)),
    )
    // What is outdated in one workspace may hold in another. What is hidden is hidden everywhere.
    const elsewhere = earlier.flatMap(({ entry: { workspace }, sentences }) =>
      sentences
        .filter(({ isHidden }) => isHidden || (workspace ?? entry.workspace) === entry.workspace)
        .map(({ words, isHidden }) => ({ words, test: isHidden ? restates : restatesValue })),
    )
    return [
      ...answered.flatMap(({ sentences }) => sentences.map(({ words }) => ({ words, test: echoes }))),
      ...elsewhere,
    ]
  }

  #newest(): Original[] {
    return (this.#followed ??= this.#read(markedKeys(this.#db, MOST_FOLLOWED)))
  }

  #read(keys: number[]): Original[] {
    const unread = keys.filter((key) => !this.#originals.has(key))
    for (const entry of unread.length > 0 ? this.#judge.read(unread) : []) {
      const text = withoutControlCodes(entry.text)
      const whole = this.#judge.markOn(entry)
      const parts = [...(whole ? [{ mark: whole, start: 0, end: text.length }] : []), ...this.#passagesOf(entry)]
      const sentences = parts.flatMap((part) =>
        keyWordsBySentence(textOf(text, part)).map((words) => ({ words, isHidden: part.mark === 'neverInject' })),
      )
      if (parts.length > 0) this.#originals.set(entry.key, { entry, sentences })
    }
    return keys.flatMap((key) => this.#originals.get(key) ?? [])
  }
}
