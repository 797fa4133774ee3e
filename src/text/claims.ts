// Finds the clauses that give something a value ("the port is 8140") or announce a change. What is made of them only
// ever adds a line beside another, so they are read loosely.
import { anyOf, CHANGES_TO, isQuestion, REPLACES } from './cues.ts'
import { estimateTokens } from './estimate.ts'
import { bothEnds, foldScript } from './fold.ts'
import { clausesOf, CODE_BLOCK, sentencesOf, textOf } from './sentences.ts'
import { isCjk, tokensOfPhrase, tokensOfWord } from './tokenize.ts'
import { type Word, wordsOf } from './words.ts'

export interface Claim {
  /** What is spoken of: a token for each word, and for each Chinese character. */
  subject: string[]
  /** The value's tokens; none if the clause only announces a change. */
  value: string[]
  /** Whether the value is a name or a figure, and not a description. */
  named: boolean
  /** Tokens by which it may name a value that no longer holds. */
  mentions: string[]
  changes: boolean
}

const READ_CHARS = 1200
const BRIEF_TOKENS = 50
const LONGEST_CLAUSE = 160
const LONGEST_NAME = 4
const MOST = { subject: 16, value: 8, mentions: 4 }

const CHANGE = anyOf(
  /\b(?:now|actually|correction|update:|instead|no longer|any ?more|scratch that|i meant|in favou?r of|new)/,
  /\b(?:chang|switch|swapp?|mov|renam|migrat|bump|rais|lower|increas|reduc|(?:up|down)grad|replac|dropp?|stopp)(?:e|es|ed|ing)?\b/,
  /更正|纠正|[说记写]错|不对|现在|不再|不用|弃用|替换|[换改变]了|新的|(?<![更最重])新(?!增|建)/,
  CHANGES_TO,
  REPLACES,
)
const EVERY_CHANGE = new RegExp(CHANGE.source, 'giu')

/** What stands between a subject and its value. */
const VERB = anyOf(
  /\b(?:is|are|us(?:e|es|ing)|(?:runs?|lives?|listens?) (?:on|in|at))\b(?: (?:now|called|named|set to|at|on|in)\b)*|=/,
  CHANGES_TO,
  /用的是|使用|设置?[为成]|定[为在]|[跑放]在|是|叫做?|[用为](?= ?[a-z\d])/,
)
/** In "move the database to Frankfurt", the verb comes first. */
const VERB_OR_PREPOSITION = anyOf(VERB, /\b(?:to|with)\b/)
const CODE = /[{}<>]|\w\(|[?&]\w+=/
const SETS = /^(?:(?:we|i|please) )?set\b/i
const USES = /^us|用/i
/** What follows it says more of the subject: "5 in staging", "Jest for unit tests". */
const QUALIFIER = / (?:in|on|for|at|during|as|because|instead of|not) /i

const tokensOf = (words: Word[]): string[] =>
  words.flatMap(({ text, cjk }) => (cjk ? Array.from(text) : tokensOfWord(text).slice(0, 1)))

const contentWords = (text: string): Word[] => [...wordsOf(text.replace(EVERY_CHANGE, ' '))].filter(({ stop }) => !stop)

/** A name or a figure, as a value begins. In Chinese prose, so is any Latin word, and a few characters alone. */
function isNamed(value: string, verb: string, clause: string): boolean {
  const words = value.trim().split(/\s+/)
  if (words.length > LONGEST_NAME) return false
  if (/^(?:the |an? )?\W?[\dA-Z]|^\S*[a-z][\d._-]+[a-z\d]/.test(words.join(' '))) return true
  if (/^\p{Script=Han}{2,3}[。,!]?$/u.test(words.join(''))) return true
  return /^[a-z]/.test(words[0]!) && ((USES.test(verb) && words.length === 1) || /\p{Script=Han}/u.test(clause))
}

function claimIn(clause: string, changes: boolean, isBrief: boolean): Claim | undefined {
  const verb = (changes || SETS.test(clause) ? VERB_OR_PREPOSITION : VERB).exec(clause)
  const names = clause.slice(1).match(/\b[A-Z][a-z][\w.-]*/g) ?? []
  if (!verb && !changes) return undefined

  const [value = '', ...qualifiers] = verb ? clause.slice(verb.index + verb[0].length).split(QUALIFIER) : []
  const named = verb !== null && isNamed(value, verb[0], clause)
  // In a long message, a clause that names nothing is almost always narrative.
  if (!isBrief && !named && !(changes && names.length > 0)) return undefined

  const subject = contentWords([clause.slice(0, verb?.index), ...qualifiers].join(' '))
  const valueTokens = tokensOfPhrase(value.replace(EVERY_CHANGE, ' '))
  const rest = changes && isBrief ? contentWords(clause).map(({ text }) => text) : []
  const mentions = changes ? tokensOfPhrase([...names, ...rest.sort((a, b) => +isCjk(a) - +isCjk(b))].join(' ')) : []
  const claim = {
    subject: tokensOf(subject.some(({ generic }) => !generic) ? subject : []),
    value: valueTokens.length <= MOST.value ? valueTokens : [],
    named,
    mentions: [...new Set(mentions)].slice(0, MOST.mentions),
    changes,
  }
  return claim.subject.length <= MOST.subject ? claim : undefined
}

export function claimsOf(text: string): Claim[] {
  const prose = foldScript(bothEnds(text, READ_CHARS)).replace(CODE_BLOCK, '\n')
  const isBrief = estimateTokens(prose) <= BRIEF_TOKENS
  const claims: Claim[] = []
  let previous = { text: '', subject: [] as string[] }
  for (const sentence of sentencesOf(prose).map((span) => textOf(prose, span))) {
    if (isQuestion(sentence)) continue
    for (const clause of clausesOf(sentence).map((span) => textOf(sentence, span))) {
      // "Correction, the port is 9" announces the change in a clause of its own.
      const changes = CHANGE.test(clause) || (previous.text.length <= 14 && CHANGE.test(previous.text))
      const claim =
        clause.length <= LONGEST_CLAUSE && !CODE.test(clause) ? claimIn(clause, changes, isBrief) : undefined
      // "It is now 9" speaks of what the clause before it did.
      if (claim?.changes && claim.subject.length === 0) claim.subject = previous.subject
      if (claim) claims.push(claim)
      previous = { text: clause, subject: claim?.subject ?? [] }
    }
  }
  return claims
}
