// Whether a sentence says again what another said.
import type { Span } from '../model/entry.ts'
import { asksForWork, isQuestion, namesReplacement } from './cues.ts'
import { isDateWord } from './dates/read.ts'
import { fingerprint, fold } from './fold.ts'
import { isCapitalised, type KeyWord, keyWordsOf, tokensOf } from './key-words.ts'
import { placesOfPhrase } from './phrase.ts'
import { clausesOf, textOf } from './sentences.ts'
import { isEntity, QUANTITY, tokensOfPhrase } from './tokenize.ts'

/** A name or figure that more entries than this have tells nothing. */
export const COMMON = 300
/** The same, for any other word. */
const RARE = 6
/** A name that no more entries than this have is worth showing wherever it stands. */
const SELDOM = 20
/** How much of a claim a sentence must have, by the weight of its words. */
const SHARE = { proposed: 0.3, inReply: 0.3, elsewhere: 0.6, nearlyAll: 0.8 }
/** Short of nearly all of the claim, how many of the sentence's own key words must be the claim's. */
const OWN_SHARE = 0.2
const WEIGHT = { value: 1.5, least: 0.2, worthlessAt: 1000 }
/** Outside its reply, a request is repeated only with a name or with so many of its words. */
const LEAST_OF_REQUEST = 4
/** A claim with more key words than this is not given away by a name or two. */
const SHORT_CLAIM = 6
/** A sentence with no more key words than this is about whichever of them is rare. */
const FEW_WORDS = 2

const DENIAL_CHARS = 30
const NEGATION = /\b(?:not|no|never|without|cannot)\b|n't\b|不(?!过|错|少|同|仅|用谢)|没有?|别再?(?=用|要)|禁止/

/** How a word is used in the workspace. */
export interface Usage {
  entries: number
  /** Nothing that was said before the claim had it. */
  isNew: boolean
}

/** One sentence of what is marked. */
export interface Claim {
  text: string
  tokens: Set<string>
  words: KeyWord[]
  /** Code, a log or a document, which is repeated by being copied. */
  isPasted: boolean
  /** A request, a question or a paste is made again and again, of other things. */
  isStatement: boolean
  /** Those of its words that a correction does away with, and the tokens that it brings. */
  changed: KeyWord[]
  brought: string[]
}

/** Where a sentence stands. */
export interface Setting {
  /** The sentence is from an answer to the claim. */
  isReply: boolean
  /** It is from a tool's call or result, and so is no prose. */
  isOutput: boolean
}

export interface Verdict {
  ticked: boolean
  /** Where the sentence has the claim's telling value. */
  value?: Span
}

export const isIn =
  (tokens: Set<string>) =>
  (word: KeyWord): boolean =>
    word.tokens.every((token) => tokens.has(token))
const isFigure = ({ text }: KeyWord): boolean => QUANTITY.test(text)

export function claimOf(text: string, { isPasted = false, correction = '' } = {}): Claim {
  const folded = fold(text)
  const tokens = tokensOf(text)
  const words = keyWordsOf(text)
  const isOfSpeaker = /\b(?:i|my|remember)\b|(?<![帮给])我(?!们)|记/.test(folded)
  const kept = isIn(tokensOf(correction))
  const isNew = (word: KeyWord): boolean => word.kind !== 'word' && !isIn(tokens)(word)
  return {
    text,
    tokens,
    words,
    isPasted,
    isStatement: !isPasted && (isOfSpeaker || !(asksForWork(folded) || isQuestion(folded))),
    changed: correction ? words.filter((word) => !kept(word)) : [],
    brought: keyWordsOf(correction)
      .filter(isNew)
      .map((word) => word.tokens[0]!),
  }
}

export const isTelling = ({ kind }: KeyWord, { entries, isNew }: Usage): boolean =>
  entries <= (kind === 'word' && !isNew ? RARE : COMMON)

function weightOf(word: KeyWord, { entries }: Usage): number {
  return (
    (word.kind === 'word' ? 1 : WEIGHT.value) *
    Math.max(WEIGHT.least, 1 - Math.log1p(entries) / Math.log(WEIGHT.worthlessAt))
  )
}

/** Whether the clause that has a word denies it. */
function isDenied(text: string, word: KeyWord): boolean {
  const clauses = clausesOf(text).map((span) => textOf(text, span))
  const clause = clauses.find((one) => isIn(tokensOf(one))(word)) ?? text
  const folded = fold(clause)
  const at = folded.indexOf(fold(word.text))
  return NEGATION.test(at < 0 ? folded : folded.slice(Math.max(0, at - DENIAL_CHARS), at))
}

/** The key word that stands right before another, as "staging" does before "port". */
function qualifierOf(text: string, words: KeyWord[], { id }: KeyWord): KeyWord | undefined {
  const at = words.findIndex((word) => word.id === id)
  const before = words[at - 1]
  const word = words[at]
  if (!before || !word || before.text.endsWith('ed')) return undefined
  return [' ', '', '的'].some((joint) => text.includes(before.text + joint + word.text)) ? before : undefined
}

/** Whether it gives what the claim says of one thing to another: the production port, and not the staging port. */
function isOfAnother(claim: Claim, shared: KeyWord[], sentence: string, own: KeyWord[]): boolean {
  const inClaim = isIn(claim.tokens)
  const hasRival = (word: KeyWord): boolean => {
    const theirs = qualifierOf(claim.text, claim.words, word)
    const ours = qualifierOf(sentence, own, word)
    return !!theirs && !!ours && !shared.includes(theirs) && !inClaim(ours)
  }
  return claim.words.length - shared.length === 1 && shared.some(hasRival)
}

/** Whether it puts another value in place of the claim's. */
function isNews(claim: Claim, shared: KeyWord[], sentence: string, own: KeyWord[]): boolean {
  const inClaim = isIn(claim.tokens)
  const others = own.filter((word) => word.kind !== 'word' && !inClaim(word))
  if (others.some(({ tokens }) => claim.brought.includes(tokens[0]!))) return true
  const isReplaced = (isValue: (word: KeyWord) => boolean): boolean =>
    claim.words.some(isValue) && !shared.some(isValue) && others.some(isValue)
  if (isReplaced(isFigure) || isReplaced(({ kind }) => kind === 'name')) return true
  // A file's name beside the value is no new value.
  const isRival = claim.words.some(isFigure) ? isFigure : ({ text }: KeyWord): boolean => !/[./\\]/.test(text)
  return others.some(isRival) && namesReplacement(sentence) && !namesReplacement(claim.text)
}

/**
 * Whether a word came with the claim, and may be a name. Chinese has no capitals, and at the start of a sentence they
 * tell nothing, so such words count where the claim has nothing better.
 */
function isOwnName({ words }: Claim, { kind, text }: KeyWord, { isNew }: Usage): boolean {
  if (!isNew || kind !== 'word') return isNew && kind === 'name'
  const mayBeName = isCapitalised(text) || (/^\p{Script=Han}/u.test(text) && !isDateWord(text)) || words.length === 1
  return mayBeName && words.every((word) => word.kind === 'word' || /\p{Script=Han}/u.test(word.text))
}

/** What of the claim a correction does away with; or else its figures, or else any of its words. */
function valuesOf({ changed, words }: Claim): KeyWord[] {
  return (
    [changed.filter(({ kind }) => kind !== 'word'), changed, words.filter(isFigure)].find((some) => some.length > 0) ??
    words
  )
}

/** Undefined if the sentence is not worth showing beside the claim. `tokens` are the sentence's. */
export function compare(
  claim: Claim,
  sentence: string,
  tokens: Set<string>,
  { isReply, isOutput }: Setting,
  usageOf: (word: KeyWord) => Usage,
): Verdict | undefined {
  const present = claim.words.filter(isIn(tokens))
  if (
    present.length === 0 ||
    !(isReply || claim.isStatement || present.length >= LEAST_OF_REQUEST || present.some(({ kind }) => kind === 'name'))
  )
    return undefined
  const weigh = (words: KeyWord[]): number => words.reduce((sum, word) => sum + weightOf(word, usageOf(word)), 0)
  const isTellingHere = (word: KeyWord): boolean => isTelling(word, usageOf(word))
  const names = present.filter((word) => isOwnName(claim, word, usageOf(word)))
  const [value] = valuesOf(claim)
    .filter(isIn(tokens))
    .sort((a, b) => weigh([b]) - weigh([a]))
  const isClose = present.length > 1 && weigh(present) >= SHARE.proposed * weigh(claim.words)
  const hasValue =
    !!value &&
    value.kind !== 'word' &&
    valuesOf(claim) !== claim.words &&
    (present.length > 1 || (value.kind === 'name' && isTellingHere(value)))
  const isShort = claim.words.length <= SHORT_CLAIM
  const hasAll = present.length === claim.words.length
  const isSame = hasAll && fingerprint(sentence) === fingerprint(claim.text)
  const isWorthShowing = isClose && (isReply || hasAll || present.some(isTellingHere))
  const hasName =
    names.length > 0 || (isShort && present.some((word) => word.kind === 'name' && usageOf(word).entries <= SELDOM))
  const isAsking = !isReply && !isSame && isQuestion(sentence)
  if (!isWorthShowing && !isSame && !hasValue && !hasName) return undefined
  if (isAsking && (!value || value.kind === 'word')) return undefined
  const place = value && placesOfPhrase(sentence, value.text)[0]
  if (isSame) return { ticked: true, value: place }

  // An ordinary word inside a path or an identifier says nothing.
  const said = isIn(new Set(tokensOfPhrase(sentence)))
  const shared = present.filter((word) => isOutput || word.kind !== 'word' || word.text.length === 1 || said(word))
  const share = weigh(shared) / weigh(claim.words)
  const values = shared.filter(({ kind }) => kind !== 'word')
  const hasEnough =
    shared.length > 1 &&
    (share >= (isReply ? SHARE.inReply : SHARE.elsewhere) ||
      (isShort && values.length > 1 && values.every((word) => usageOf(word).isNew)))
  const hasOwnName =
    claim.isStatement && isShort && names.some(({ text }) => !isEntity(text) || claim.words.length <= FEW_WORDS)
  if (!hasEnough && !hasOwnName) return { ticked: false, value: place }

  const own = keyWordsOf(sentence)
  const restates = hasEnough && (share >= SHARE.nearlyAll || shared.length >= OWN_SHARE * own.length)
  const givesAway =
    hasOwnName && (isReply ? isOutput || own.length <= SHORT_CLAIM : !isOutput && own.length <= FEW_WORDS)
  const key = value ?? present[0]!
  const isDoubtful = (): boolean =>
    (claim.changed.length > 0 && !value) ||
    isAsking ||
    isDenied(sentence, key) !== isDenied(claim.text, key) ||
    isOfAnother(claim, shared, sentence, own) ||
    isNews(claim, shared, sentence, own)
  return { ticked: (restates || givesAway) && !isDoubtful(), value: place }
}
