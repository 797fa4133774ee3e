// A question's words as weighted search terms.
import type { Thesaurus } from '../text/synonyms.ts'
import { isEntity, pairsOf, tokensOfWord } from '../text/tokenize.ts'
import { isLoneCharacter, type Word, wordsOf } from '../text/words.ts'
import { WEIGHTS } from './weights.ts'

export interface Term {
  token: string
  /** The word that it came from, to show. */
  word: string
  weight: number
  /** `filler` helps to rank, but its absence says nothing: it may not be a word at all. */
  kind: 'entity' | 'word' | 'generic' | 'filler'
  /** Each synonym, as the tokens that spell it. */
  synonyms: string[][]
}

const term = (token: string, word: string, weight: number, kind: Term['kind']): Term => ({
  token,
  word,
  weight,
  kind,
  synonyms: [],
})

/** What each part of one word weighs. */
const shareAmong = (parts: unknown[]): number => 1 / Math.sqrt(parts.length)

function plainTerm(token: string, word: Word, share = 1): Term {
  return word.generic
    ? term(token, word.text, WEIGHTS.term.generic * share, 'generic')
    : term(token, word.text, share, 'word')
}

function latinTerms(word: Word): Term[] {
  const [whole, ...parts] = tokensOfWord(word.text)
  if (!whole) return []
  if (isEntity(word.text)) {
    const pieces = parts.map((part) =>
      term(part, word.text, WEIGHTS.term.partOfIdentifier, isEntity(part) ? 'entity' : 'filler'),
    )
    return [term(whole, word.text, WEIGHTS.term.entity, 'entity'), ...pieces]
  }
  if (parts.length === 0) return [plainTerm(whole, word)]
  // "two-factor" means its parts, and "KeepAlive" its whole; the other spelling only helps to rank.
  const share = shareAmong(parts)
  return word.text.includes('-')
    ? [term(whole, word.text, 1, 'filler'), ...parts.map((part) => plainTerm(part, word, share))]
    : [plainTerm(whole, word), ...parts.map((part) => term(part, word.text, share, 'filler'))]
}

function chineseTerms(word: Word, previous: Word | undefined, next: Word | undefined): Term[] {
  const chars = Array.from(word.text)
  const before = word.joined ? previous : undefined
  const terms: Term[] = []
  if (before && !(before.stop && word.stop)) {
    const pair = Array.from(before.text).at(-1)! + chars[0]
    const weight = before.stop || word.stop ? WEIGHTS.term.bridge / 2 : WEIGHTS.term.bridge
    const isUnknownWord = isLoneCharacter(before) && isLoneCharacter(word)
    terms.push(isUnknownWord ? term(pair, pair, WEIGHTS.term.unknownWord, 'word') : term(pair, pair, weight, 'filler'))
  }
  if (word.stop) return terms
  const characters = chars.map((char) =>
    term(char, word.text, WEIGHTS.term.character * (word.generic ? WEIGHTS.term.generic : 1), 'filler'),
  )
  if (chars.length === 1) {
    const isPartOfWord = isLoneCharacter(word) && (isLoneCharacter(before) || (next?.joined && isLoneCharacter(next)))
    return [...terms, ...(isPartOfWord ? characters : [plainTerm(word.text, word, WEIGHTS.term.loneCharacter)])]
  }
  const pairs = pairsOf(word.text)
  return [...terms, ...pairs.map((pair) => plainTerm(pair, word, shareAmong(pairs))), ...characters]
}

function addSynonyms(terms: Map<string, Term>, thesaurus: Thesaurus): void {
  for (const { token } of terms.values()) {
    for (const { tokens, others } of thesaurus.get(token) ?? []) {
      const spelled = tokens.flatMap((part) => terms.get(part) ?? [])
      const isFragment = tokens[0]!.length === 1 && spelled[0]?.kind === 'filler'
      if (spelled.length < tokens.length || isFragment) continue
      for (const part of spelled) {
        part.synonyms.push(...others)
        // The list knows a word that the segmenter cut in two.
        if (part.kind === 'filler') Object.assign(part, { kind: 'word', weight: shareAmong(tokens) })
      }
    }
  }
}

/** In the text's order, each token once. */
export function termsOf(text: string, thesaurus: Thesaurus): Term[] {
  const words = [...wordsOf(text)]
  const terms = new Map<string, Term>()
  for (const [at, word] of words.entries()) {
    for (const next of word.cjk ? chineseTerms(word, words[at - 1], words[at + 1]) : latinTerms(word)) {
      if (next.weight > (terms.get(next.token)?.weight ?? 0)) terms.set(next.token, next)
    }
  }
  addSynonyms(terms, thesaurus)
  const all = [...terms.values()]
  if (all.length <= WEIGHTS.fetch.terms) return all

  // Of a paste, keep the weightiest, and among equals those near its ends, where the question is.
  const priority = (at: number): number => all[at]!.weight + Math.abs(at / all.length - 0.5)
  const kept = new Set([...all.keys()].sort((a, b) => priority(b) - priority(a)).slice(0, WEIGHTS.fetch.terms))
  return all.filter((_, at) => kept.has(at))
}

export const isTopical = ({ kind }: Term): boolean => kind === 'word' || kind === 'entity'
