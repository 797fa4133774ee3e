// What else would still say it, were some entries forgotten.
import type { Maintenance } from '../archive/scrub.ts'
import { finderOf, type Selection } from '../archive/selection.ts'
import { viewsOf } from '../archive/views.ts'
import type { ReadAccess } from '../workspaces/labels.ts'
import { LIMITS } from '../limits.ts'
import { type Entry, isStatedByUser, type Span } from '../model.ts'
import { viewerOf, visibleByKey } from '../policy/visibility.ts'
import { keyOf } from '../posting.ts'
import { versionsOf } from '../store/corrections.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, lastKey, longOutputs, notesCiting, timeOf } from '../store/entries.ts'
import { repliesTo } from '../store/exchanges.ts'
import { scopeOf } from '../store/word-index.ts'
import {
  echoes,
  type KeyWord,
  isStatement,
  keyWordsOf,
  mentions,
  type Sought,
  type KeyWords,
  repeatsIn,
  type RepeatTest,
  restates,
} from '../text/repeats.ts'
import { isQuestion } from '../text/cues.ts'
import { fold } from '../text/fold.ts'
import { typedIn } from '../text/pastes.ts'
import { sentencesOf, textOf } from '../text/sentences.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import type { ForgetPreview, Repeat } from '../views.ts'
import { countCures } from './cures.ts'

const SAMPLE = 20
const MOST_SENTENCES = 200
const PASSAGE_CHARS = 240
const STEP = { read: 50, keys: 20_000 }
/** A word is common if more entries than this have it. Only a whole sentence of such words is a repeat. */
const COMMON = 300
/** The same, for a word that has no other sign of being a name. */
const RARE = 20
/** What more entries than this said before the selection did does not come from it. */
const SAID_BEFORE = 3
/** Erasing more than this is never the default, whatever they repeat. */
const MOST_TICKED = 100

type Reason = Repeat['reason']

type Suspicion = Sought & { reason: Reason; /** Holds only for what the assistant said. */ inSpeech?: boolean }

/** Chinese has no capitals, and at the start of a sentence they tell nothing. */
const mayBeName = ({ kind, text }: KeyWord, at: number): boolean =>
  text.length > 1 && (kind === 'name' || /\p{Script=Han}/u.test(text) || (at === 0 && /^\p{Lu}/u.test(text)))

/** Short enough to be about nothing else, as "You told me it is Globex" is. */
const isAllAbout: RepeatTest = (_, __, sentence) => keyWordsOf(sentence).length <= 2 && !isQuestion(fold(sentence))

/** Whether the sentence has as a name what the original may only have begun with. */
const hasAsName: RepeatTest = ([word], _, sentence) =>
  word!.kind === 'name' ||
  keyWordsOf(sentence).some(({ kind, tokens }) => kind === 'name' && tokens[0] === word!.tokens[0])

function passageAt(text: string, { start, end }: Span, hit = start): string {
  const from = Math.max(start, Math.min(hit - PASSAGE_CHARS / 3, end - PASSAGE_CHARS))
  const to = Math.min(end, from + PASSAGE_CHARS)
  return `${from > 0 ? '…' : ''}${text.slice(from, to).toWellFormed()}${to < text.trimEnd().length ? '…' : ''}`
}

class RepeatSearch {
  readonly #db: Db
  readonly #selection: Selection
  readonly #scope: ReturnType<typeof scopeOf>
  readonly #holders = new Map<string, number[]>()
  /** By key. */
  readonly #suspects = new Map<number, Suspicion[]>()
  /** Those that a long output, which the index has only the ends of, is read for. */
  readonly #anywhere: Suspicion[] = []

  constructor(db: Db, selection: Selection) {
    this.#db = db
    this.#selection = selection
    this.#scope = scopeOf(db, {})
  }

  get suspects(): number[] {
    return [...this.#suspects.keys()]
  }

  get seeksAnywhere(): boolean {
    return this.#anywhere.length > 0
  }

  /** Keys, the newest first. */
  #holding(words: KeyWords, limit = Number.MAX_SAFE_INTEGER): number[] {
    const tokens = words.flatMap((word) => word.tokens)
    const name = `${limit} ${tokens.join(' ')}`
    if (!this.#holders.has(name)) this.#holders.set(name, this.#scope.matches(tokens, limit).postings.map(keyOf))
    return this.#holders.get(name)!
  }

  /** How many entries outside the selection had all these words before a time; Infinity if they are common. */
  #saidBefore(words: KeyWords, time: number, most = COMMON): number {
    const holders = this.#holding(words, most + 1)
    if (holders.length > most) return Infinity
    return holders.slice(-COMMON).filter((key) => timeOf(this.#db, key) < time && !this.#selection.has(key)).length
  }

  #suspect(keys: number[], sought: Suspicion): void {
    for (const key of keys) (this.#suspects.get(key) ?? this.#suspects.set(key, []).get(key)!).push(sought)
  }

  #seekRestated(words: KeyWords, since: number): void {
    const rarest = words.toSorted(
      (a, b) => this.#holding([a], COMMON + 1).length - this.#holding([b], COMMON + 1).length,
    )
    const leading = rarest.slice(0, 4)
    if (leading.length === 0 || this.#saidBefore(leading, since, Number.MAX_SAFE_INTEGER - 1) > SAID_BEFORE) return
    const rare = leading.filter((word) => this.#saidBefore([word], since) <= SAID_BEFORE)
    const isWhole = (shared: KeyWords): boolean =>
      shared.length === words.length && (words.length > 3 || words.some(({ kind }) => kind === 'name'))
    const test: RepeatTest = (shared, original, sentence) =>
      restates(shared, original, sentence) && (isWhole(shared) || shared.some((word) => rare.includes(word)))
    const restated = { words, test, reason: 'repeats' as const }
    const holders = [...rare.map((word) => this.#holding([word], COMMON + 1)), this.#holding(leading)]
    this.#suspect([...new Set(holders.flat())], restated)
    this.#anywhere.push(restated)
  }

  /** For a word that nothing outside the selection had before it. */
  #seekWord(word: KeyWord, isStated: boolean): void {
    const holders = this.#holding([word], COMMON + 1)
    const mentioned = { words: [word], test: hasAsName, reason: 'mentions' as const }
    this.#suspect(holders, mentioned)
    if (word.kind === 'name') this.#anywhere.push(mentioned)
    if (isStated) this.#suspect(holders, { words: [word], test: isAllAbout, reason: 'repeats', inSpeech: true })
  }

  add(original: Entry): void {
    const replies = original.source === 'user' ? repliesTo(this.#db, original.key) : []
    const text = withoutControlCodes(original.text)
    const isTyped = original.source === 'user' ? typedIn(text) : () => true
    for (const span of sentencesOf(text).slice(0, MOST_SENTENCES)) {
      const words = keyWordsOf(textOf(text, span))
      // The same log is pasted again and again.
      const isStated = isTyped(span) && isStatement(textOf(text, span))
      this.#suspect(replies, { words, test: echoes, reason: 'repeats' })
      if (isStated) this.#suspect(replies, { words, test: mentions, reason: 'repeats', inSpeech: true })
      if (isStated) this.#seekRestated(words, original.time)
      for (const word of words.filter(mayBeName)) {
        const most = word.kind === 'word' && /\p{Script=Han}/u.test(word.text) ? RARE : COMMON
        if (this.#saidBefore([word], original.time, most) === 0) this.#seekWord(word, isStated)
      }
    }
  }

  /** The strongest reason to offer an entry, with its passage. */
  check({ key, source, text: stored }: Entry): Pick<Repeat, 'reason' | 'passage'> | undefined {
    const isLong = source === 'tool' && stored.length > LIMITS.indexedToolChars
    const sought = [...(this.#suspects.get(key) ?? []), ...(isLong ? this.#anywhere : [])].filter(
      ({ inSpeech }) => !inSpeech || source === 'assistant',
    )
    // In a call, a word may follow the letter of an escape.
    const text = withoutControlCodes(source === 'tool' ? stored.replaceAll(/\\[nrt]/g, ' \n') : stored)
    for (const reason of ['repeats', 'mentions'] as const) {
      const own = sought.filter((one) => one.reason === reason)
      const [span] = repeatsIn(text, own)
      if (!span) continue
      const sentence = text.slice(span.start, span.end).toLowerCase()
      const places = own.flatMap(({ words }) => words).map((word) => sentence.indexOf(word.text.toLowerCase()))
      return { reason, passage: passageAt(text, span, span.start + (places.find((at) => at >= 0) ?? 0)) }
    }
    return undefined
  }
}

/** Notes that cite the originals, and the older versions that their going would put back in force. */
function linkedTo(db: Db, originals: Entry[]): [Entry, Reason][] {
  const citing = notesCiting(
    db,
    originals.map(({ ref }) => ref),
  )
  const older = originals.flatMap((entry) =>
    entry.note?.replaces ? entriesByKey(db, versionsOf(db, entry.key)).filter(({ time }) => time <= entry.time) : [],
  )
  return [
    ...citing.map((note): [Entry, Reason] => [note, 'cites']),
    ...older.map((entry): [Entry, Reason] => [entry, 'returns']),
  ]
}

type Found = Map<number, Pick<Repeat, 'reason' | 'passage'>>

async function findRepeats({ db, background }: Maintenance, selection: Selection): Promise<Found> {
  const found: Found = new Map()
  const chosen = entriesByKey(db, selection.keys(LIMITS.previewedEntries))
  for (const [{ key, text }, reason] of linkedTo(db, chosen)) {
    if (!selection.has(key)) found.set(key, { reason, passage: passageAt(text, { start: 0, end: text.length }) })
  }
  // A text says itself what is meant, and the rest of the messages that have it is other matters.
  if (selection.containing) return found

  const search = new RepeatSearch(db, selection)
  // In a whole session or range, the rest is mostly talk of code that goes on being there.
  const originals = selection.range ? chosen.filter(isStatedByUser) : chosen
  return background.track('search', originals.length, async (advance) => {
    for (const original of originals) {
      search.add(original)
      await advance(1)
    }
    const keys = new Set(search.suspects)
    for (let after = 0; search.seeksAnywhere && after < lastKey(db); after += STEP.keys) {
      for (const key of longOutputs(db, after, after + STEP.keys, LIMITS.indexedToolChars)) keys.add(key)
      await background.yield()
    }
    const unread = [...keys].filter((key) => !found.has(key) && !selection.has(key))
    for (let step; (step = unread.splice(0, STEP.read)).length > 0; await advance(step.length)) {
      for (const entry of entriesByKey(db, step)) {
        const repeat = search.check(entry)
        if (repeat) found.set(entry.key, repeat)
      }
    }
    return found
  })
}

export async function previewForget(access: ReadAccess & Maintenance, selection: Selection): Promise<ForgetPreview> {
  const { db } = access
  const viewer = viewerOf(false)
  const [count, sample] = [selection.count(), visibleByKey(db, viewer, selection.keys(SAMPLE))]
  const found = await findRepeats(access, selection)
  const related = visibleByKey(db, viewer, [...found.keys()])
  const ticked = related.filter(({ key, source }) => {
    const { reason } = found.get(key)!
    return reason === 'repeats' ? !selection.range && ['assistant', 'note'].includes(source) : reason !== 'mentions'
  })
  const find = finderOf(selection.containing?.text ?? '')
  return {
    count,
    remedies: await countCures(
      db,
      (key) => selection.has(key),
      selection.range ?? {},
      () => access.background.yield(),
    ),
    asOf: selection.asOf,
    sample: viewsOf(access, viewer, sample).map((view, at) => {
      const text = withoutControlCodes(sample[at]!.text)
      return { ...view, passage: passageAt(text, { start: 0, end: text.length }, find(text)) }
    }),
    related: viewsOf(access, viewer, related)
      .map((view, at) => ({
        ...view,
        ...found.get(related[at]!.key)!,
        ticked: ticked.length <= MOST_TICKED && ticked.includes(related[at]!),
      }))
      .sort((a, b) => +b.ticked - +a.ticked || +(a.reason === 'mentions') - +(b.reason === 'mentions')),
  }
}
