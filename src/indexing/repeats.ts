// The one finder of repeats: for Correct, Outdated, Hide and Forget, in what is stored and in what arrives.
import { type Entry, isStatedByUser, type Span } from '../model/entry.ts'
import { LIMITS } from '../model/limits.ts'
import { addTo, chunked } from '../model/lists.ts'
import { keyOf, lengthOf, type Posting } from '../model/posting.ts'
import type { Background } from '../runtime/background.ts'
import type { Scope } from '../search/sources.ts'
import { versionsOf } from '../store/corrections.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, lastKey, longOutputs, notesCiting, timeOf } from '../store/entries.ts'
import { exchangeAround, repliesTo } from '../store/exchanges.ts'
import { scopeOf } from '../store/word-index.ts'
import { fingerprint } from '../text/fold.ts'
import { type KeyWord, tokensOf } from '../text/key-words.ts'
import { typedIn } from '../text/pastes.ts'
import { type Claim, claimOf, COMMON, compare, isTelling, type Usage } from '../text/repeats.ts'
import { codeBlocksOf, overlaps, sentencesOf, textOf } from '../text/sentences.ts'
import { wholeOf } from '../text/spans.ts'

const MOST_SENTENCES = 200
/** What is read beyond the sure candidates. The entries of the shortest lists come first. */
const LIKELY = { entries: 200, tokens: 40_000 }
const MOST_COPIES = 100
/** The middles of long outputs are also read for the names in so few pasted lines. */
const FEW_LINES = 3
const STEP = { read: 50, keys: 20_000 }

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

export interface Proposal extends Span {
  ticked: boolean
  /** Where it has the subject's telling value. */
  value: Span | null
}

type Sentence = Span & { text: string; tokens: Set<string> }
/** An entry's, by their tokens. */
type Sentences = Map<string, Sentence[]>

/** Whether a stretch of an entry is prose of its author's own. */
function typedBy({ source, text }: Entry): (span: Span) => boolean {
  if (source === 'user') return typedIn(text)
  const code = source === 'tool' ? [wholeOf({ text })] : codeBlocksOf(text)
  return (span) => !code.some((block) => overlaps(block, span))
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
    this.#versions = outdated ? versionsOf(db, original.key) : []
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
    const name = word.tokens.join()
    if (!this.#usages.has(name)) {
      const { workspace, time } = this.subject.original
      this.#speech ??= scopeOf(this.#db, { workspace: workspace ?? undefined, speechOnly: true })
      const { postings, frequency } = this.#speech.matches(word.tokens, COMMON + 1)
      const isNew =
        postings.length <= COMMON && postings.toReversed().every((posting) => timeOf(this.#db, keyOf(posting)) >= time)
      this.#usages.set(name, { entries: frequency, isNew })
    }
    return this.#usages.get(name)!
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
    if (isStatedByUser(this.subject.original)) return { sure: [words, ...telling], likely: partial }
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
  #answers({ key, source, note }: Entry): boolean {
    const { original } = this.subject
    if (note) return note.cites.includes(original.ref) && (note.author === 'model' || note.slot === 'rules')
    return source !== 'user' && original.source === 'user' && exchangeAround(this.#db, key)?.request === original.key
  }

  #mayReach({ key, source, workspace }: Entry): boolean {
    const { original, spans, outdated } = this.subject
    if (key === original.key) return spans.length > 0
    if (!outdated) return true
    return source !== 'tool' && !this.#versions.includes(key) && (outdated.workspace ?? workspace) === workspace
  }

  /** A paste or a tool's output has all manner of words, so there a claim is looked for only by its telling values, or whole. */
  #sharing({ words, isPasted }: Claim, { source }: Entry, byToken: Sentences): Set<Sentence> {
    const holding = (word: KeyWord): Sentence[] => byToken.get(word.tokens[0]!) ?? []
    if (source !== 'tool' && !isPasted) return new Set(words.flatMap(holding))
    const telling = words.filter(
      (word) => word.kind === 'name' && holding(word).length > 0 && isTelling(word, this.#usageOf(word)),
    )
    const [fewest] = words.map(holding).sort((a, b) => a.length - b.length)
    const whole = fewest!.filter(({ tokens }) => words.every((word) => tokens.has(word.tokens[0]!)))
    return new Set([...telling.flatMap(holding), ...whole])
  }

  /** In order. `sentences` are those of the entry. */
  proposalsIn(entry: Entry, sentences = sentencesIn(entry)): Proposal[] {
    if (!this.#mayReach(entry)) return []
    const { original, spans, isInherited } = this.subject
    const pairs = this.claims.flatMap((claim) =>
      Array.from(this.#sharing(claim, entry, sentences), (sentence) => ({ claim, sentence })),
    )
    if (pairs.length === 0) return []
    const context = { isReply: this.#answers(entry), isOutput: entry.source === 'tool', usageOf: this.#usageOf }
    const proposals = [...Map.groupBy(pairs, ({ sentence }) => sentence)].flatMap(
      ([{ text, tokens, ...span }, own]) => {
        if (entry.key === original.key && spans.some((marked) => overlaps(marked, span))) return []
        const verdicts = own.flatMap(({ claim }) => compare(claim, text, tokens, context) ?? [])
        if (verdicts.length === 0 && !(isInherited && context.isReply)) return []
        const value = verdicts.find((verdict) => verdict.value)?.value
        return {
          ...span,
          ticked: verdicts.some(({ ticked }) => ticked),
          value: value ? { start: span.start + value.start, end: span.start + value.end } : null,
        }
      },
    )
    return proposals.sort((a, b) => a.start - b.start)
  }
}

export function sentencesIn({ source, text: shown }: Entry): Sentences {
  // In a call, a word may follow the letter of an escape.
  const whole = source === 'tool' ? shown.replaceAll(/\\[nrt]/g, ' \n') : shown
  const byToken: Sentences = new Map()
  for (const span of sentencesOf(whole)) {
    const text = textOf(whole, span)
    const sentence = { ...span, text, tokens: tokensOf(text) }
    for (const token of sentence.tokens) addTo(byToken, token, sentence)
  }
  return byToken
}

/** The index has only the ends of a long output. */
async function longOutputsWith(db: Db, background: Background, names: string[]): Promise<number[]> {
  const keys: number[] = []
  for (let after = 0; names.length > 0 && after < lastKey(db); after += STEP.keys) {
    for (const key of longOutputs(db, after, after + STEP.keys, LIMITS.indexedToolChars)) {
      const text = entriesByKey(db, [key])[0]?.text.toLowerCase()
      if (names.some((name) => text?.includes(name))) keys.push(key)
      await background.yield()
    }
  }
  return keys
}

export interface Found {
  finder: RepeatFinder
  entry: Entry
  proposals: Proposal[]
}

/** In all that is indexed. */
export function findRepeats(db: Db, background: Background, finders: RepeatFinder[]): Promise<Found[]> {
  return background.track('search', finders.length, async (advance) => {
    const suspects = new Map<number, Set<RepeatFinder>>()
    const suspect = (keys: number[], finder: RepeatFinder): void => {
      for (const key of keys) suspects.set(key, (suspects.get(key) ?? new Set()).add(finder))
    }
    for (const finder of finders) {
      suspect(await finder.candidates(background), finder)
      await advance(1)
    }
    const names = finders.flatMap((finder) => finder.names.map(({ text }) => text.toLowerCase()))
    const deep = await longOutputsWith(db, background, [...new Set(names)])
    for (const finder of finders) if (finder.names.length > 0) suspect(deep, finder)

    const found: Found[] = []
    for (const step of chunked([...suspects.keys()], STEP.read)) {
      for (const entry of entriesByKey(db, step)) {
        const sentences = sentencesIn(entry)
        for (const finder of suspects.get(entry.key)!)
          found.push({ finder, entry, proposals: finder.proposalsIn(entry, sentences) })
      }
      await advance(step.length)
    }
    return found.filter(({ proposals }) => proposals.length > 0)
  })
}
