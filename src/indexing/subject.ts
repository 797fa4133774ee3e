// What one mark or forgetting is about: its claims, and where their repeats may stand.
import { type Entry, holdsIn, isUserMessageOrNote, type Span } from '../model/entry.ts'
import { LIMITS } from '../model/limits.ts'
import { keyOf, lengthOf, type Posting } from '../model/posting.ts'
import type { Background } from '../runtime/background.ts'
import type { Scope } from '../search/sources.ts'
import { versionsOf } from '../store/corrections.ts'
import type { Db } from '../store/db.ts'
import { notesCiting, timeOf } from '../store/entries.ts'
import { exchangeAround, repliesTo } from '../store/exchanges.ts'
import { scopeOf } from '../store/word-index.ts'
import { fingerprint } from '../text/fold.ts'
import type { KeyWord } from '../text/key-words.ts'
import { typedIn } from '../text/pastes.ts'
import {
  type Claim,
  claimOf,
  COMMON,
  compare,
  isIn,
  isTelling,
  type Setting,
  type Usage,
  type Verdict,
} from '../text/repeats.ts'
import { inCodeOf, sentencesOf, textOf } from '../text/sentences.ts'
import { wholeOf } from '../text/spans.ts'

const MOST_SENTENCES = 200
/** What is read beyond the sure candidates. The entries of the shortest lists come first. */
const LIKELY = { entries: 200, tokens: 40_000 }
const MOST_COPIES = 100
/** The middles of long outputs are also read for the names in so few pasted lines. */
const FEW_LINES = 3

/** What is marked or forgotten. */
export interface Subject {
  original: Entry
  /** All of it, if there are none. */
  spans: Span[]
  /** It is outdated, and not private: it is followed only in speech and notes, and in one workspace if there is one. */
  outdated?: { workspace: string | null; correction?: string }
  /** It was hidden under an earlier format, which withheld each sentence of its reply that shared a word. */
  isInherited?: boolean
}

/** Whether a stretch of an entry is prose of its author's own. */
function typedBy({ source, text }: Entry): (span: Span) => boolean {
  if (source === 'user') return typedIn(text)
  if (source === 'tool') return () => false
  const isCode = inCodeOf(text)
  return (span) => !isCode(span)
}

/** One subject's claims, which are worth keeping between entries. */
export class RepeatFinder {
  readonly subject: Subject
  readonly claims: Claim[]
  readonly #db: Db
  readonly #versions: number[]
  readonly #usages = new Map<string, Usage>()
  #speech: Scope | undefined

  constructor(db: Db, subject: Subject) {
    const { original, spans, outdated } = subject
    this.#db = db
    this.subject = subject
    this.#versions = outdated ? versionsOf(db, original).map(({ key }) => key) : []
    const text = original.text
    const isTyped = typedBy(original)
    const sentences = (spans.length > 0 ? spans : [wholeOf(original)]).flatMap((span) =>
      sentencesOf(textOf(text, span)).map(({ start, end }) => ({ start: span.start + start, end: span.start + end })),
    )
    // A sentence that its correction says again is not outdated.
    const correction = outdated?.correction ?? ''
    const kept = new Set(sentencesOf(correction).map((span) => fingerprint(textOf(correction, span))))
    this.claims = sentences
      .slice(0, MOST_SENTENCES)
      .map((span) => claimOf(textOf(text, span), { isPasted: !isTyped(span), correction: outdated?.correction }))
      .filter((claim) => claim.words.length > 0 && !kept.has(fingerprint(claim.text)))
  }

  readonly #usageOf = (word: KeyWord): Usage => {
    if (!this.#usages.has(word.id)) {
      const { workspace, time } = this.subject.original
      this.#speech ??= scopeOf(this.#db, { workspace: workspace ?? undefined, speechOnly: true })
      const { postings, frequency } = this.#speech.matches(word.tokens, COMMON + 1)
      const isNew =
        postings.length <= COMMON && postings.toReversed().every((posting) => timeOf(this.#db, keyOf(posting)) >= time)
      this.#usages.set(word.id, { entries: frequency, isNew })
    }
    return this.#usages.get(word.id)!
  }

  /** The names to look for where the index does not reach. */
  get names(): KeyWord[] {
    const words = this.subject.outdated
      ? []
      : this.claims.flatMap((claim) => (claim.isPasted && this.claims.length > FEW_LINES ? [] : claim.words))
    return words.filter((word) => word.kind === 'name' && this.#usageOf(word).isNew)
  }

  /** The sets of words that a repeat may have. The `sure` ones are followed wherever they stand. */
  #wordSetsOf({ words, isPasted }: Claim): { sure: KeyWord[][]; likely: KeyWord[][] } {
    if (isPasted) return { sure: [], likely: words.filter(({ kind }) => kind === 'name').map((name) => [name]) }
    const rarest = words.toSorted((a, b) => this.#usageOf(a).entries - this.#usageOf(b).entries)
    const telling = words.filter((word) => isTelling(word, this.#usageOf(word))).map((word) => [word])
    const partial = [...rarest.slice(1, 3).map((word) => [rarest[0]!, word]), rarest.slice(1, 4)]
    if (isUserMessageOrNote(this.subject.original)) return { sure: [words, ...telling], likely: partial }
    return { sure: telling.length > 0 ? [words] : [], likely: [...telling, ...partial] }
  }

  /** Keys of the indexed entries that may have a repeat. */
  async candidates(background: Background): Promise<number[]> {
    const db = this.#db
    const { original, outdated } = this.subject
    const scope = scopeOf(db, outdated ? { workspace: outdated.workspace ?? undefined, speechOnly: true } : {})
    const holding = (words: KeyWord[], limit: number): Posting[] =>
      words.length > 0
        ? scope.matches(
            words.flatMap((word) => word.tokens),
            limit,
          ).postings
        : []
    const keys = new Set([
      original.key,
      ...(original.source === 'user' ? repliesTo(db, original.key) : []),
      ...notesCiting(db, [original.ref]).map((note) => note.key),
    ])

    const lists = new Map<string, Posting[]>()
    for (const claim of this.claims) {
      const { sure, likely } = this.#wordSetsOf(claim)
      for (const posting of sure.flatMap((words) => holding(words, LIMITS.previewedEntries))) keys.add(keyOf(posting))
      // A line that is found whole more often than this is boilerplate.
      const copies = holding(claim.words, MOST_COPIES + 1)
      if (copies.length <= MOST_COPIES) for (const posting of copies) keys.add(keyOf(posting))
      else lists.set(claim.text, copies)
      for (const words of likely) {
        const name = words.map(({ text }) => text).join(' ')
        if (!lists.has(name)) lists.set(name, holding(words, LIKELY.entries))
      }
      await background.yield()
    }

    let tokens = 0
    const further = new Set([...lists.values()].sort((a, b) => a.length - b.length).flat())
      .values()
      .filter((posting) => !keys.has(keyOf(posting)))
    for (const posting of further.take(LIKELY.entries)) {
      tokens += lengthOf(posting)
      if (tokens > LIKELY.tokens) break
      keys.add(keyOf(posting))
    }
    return [...keys]
  }

  /** Whether it was written in answer to the original, or drawn from it. */
  isAnsweredBy({ key, source, note }: Entry): boolean {
    const { original } = this.subject
    if (note) return note.cites.includes(original.ref) && (note.author === 'model' || note.slot === 'rules')
    return source !== 'user' && original.source === 'user' && exchangeAround(this.#db, key)?.request === original.key
  }

  mayReach({ key, source, workspace }: Entry): boolean {
    const { original, spans, outdated } = this.subject
    if (key === original.key) return spans.length > 0
    if (!outdated) return true
    return source !== 'tool' && !this.#versions.includes(key) && holdsIn(outdated, workspace)
  }

  /** The tokens by which each claim is found. Short of a name, a pasted line needs all its words, so one will do. */
  get leads(): { token: string; claim: Claim }[] {
    return this.claims.flatMap((claim) => {
      const [longest] = claim.words.toSorted((a, b) => b.text.length - a.text.length)
      return claim.words
        .filter((word) => !claim.isPasted || word.kind === 'name' || word === longest)
        .map((word) => ({ token: word.tokens[0]!, claim }))
    })
  }

  /** What a sentence is to some claims with which it shares a word. Undefined if it is not worth showing. */
  judge(claims: Set<Claim>, sentence: string, tokens: Set<string>, setting: Setting): Verdict | undefined {
    const isHeld = isIn(tokens)
    const isTellingName = (word: KeyWord): boolean =>
      word.kind === 'name' && isHeld(word) && isTelling(word, this.#usageOf(word))
    // A paste or a tool's output has all manner of words, so there a claim is known only by a telling name, or whole.
    const near = [...claims].filter(
      ({ words, isPasted }) => !(setting.isOutput || isPasted) || words.every(isHeld) || words.some(isTellingName),
    )
    const verdicts = near.flatMap((claim) => compare(claim, sentence, tokens, setting, this.#usageOf) ?? [])
    const isTaken = near.length > 0 && setting.isReply && this.subject.isInherited
    if (verdicts.length === 0 && !isTaken) return undefined
    return { ticked: verdicts.some(({ ticked }) => ticked), value: verdicts.find(({ value }) => value)?.value }
  }
}
