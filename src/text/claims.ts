// Finds the clauses that give something a value ("the port is 8140"), so that a later one can supersede an earlier.
import type { Span } from '../model.ts'
import { anyOf, asks } from './cues.ts'
import { estimateTokens } from './estimate.ts'
import { fold } from './fold.ts'
import { clausesOf, overlaps, sentencesOf, textOf } from './sentences.ts'
import { tokensOfWord } from './tokenize.ts'
import { wordsOf } from './words.ts'

export interface Claim {
  span: Span
  /** Tokens of what is spoken of, in order; one for each English word or Chinese character. */
  subject: string[]
  /** Folded; '' when the clause only says what no longer holds. */
  value: string
  /** The value that it names as no longer holding, or ''. */
  retires: string
  /** Whether the wording announces a change. */
  changes: boolean
}

/** A claim with the entry that made it. */
export interface StoredClaim extends Claim {
  key: number
  time: number
  session: string | null
}

const LONGEST_MESSAGE = 1000
const BRIEF_TOKENS = 50
const LONGEST_CLAUSE = 160
const LONGEST_SUBJECT = 16
/** Up to four words or ten Han characters; anything longer is a description. */
const NAME_OR_FIGURE = /^(?!(?:.*? ){4}|(?:.*?\p{Script=Han}){11}).{0,80}$/u

const ANNOUNCES_CHANGE = anyOf(
  /\b(?:now|actually|correction|update:|instead|no longer|any ?more|scratch that|i meant)/,
  /\b(?:chang|switch|mov|renam|migrat|bump|rais|lower|increas|reduc|upgrad|replac)(?:e|ed|ing)?\b/,
  /更正|纠正|[说记写]错|不对|现在|不再|[改换调迁挪搬][成为到用叫至]|调整[为到成]|变[成为]|改名|[升降]级?到|[换改变]了/,
)

/** Wording under which a clause is not a plain statement of what holds. */
const UNSURE = anyOf(
  /\b(?:if|unless|maybe|perhaps|might|could|would|suppose|whether|try|temporarily|also|too|another|used to|was|were)\b/,
  /\b(?:thinking|considering|plan(?:ning)? to|(?:don't|do not|never) (?:change|switch|move|set))\b/,
  /如果|假如|要是|假设|也许|可能|或许|要不|考虑|打算|试试|临时|暂时|也[是用]|还有|另一|原来|以前|(?:别|不要|不能|没有?)[把改换调]/,
)

/** How a thing is doing, which leaves what it is unchanged. */
const CONDITION = anyOf(
  /^(?:not|very|really|so|still|a|an|up|down|slow|fast|broken|fine|good|bad|ok|ready|done|live|back|wrong|\w{3,}(?:ing|ed))\b/,
  /^(?:不|很|太|好的|坏的|对的|错的|正常|可以|一个)/,
)

const SETTING =
  /^(?:(?:in|on|for|at|during) .{1,40}|(?:在|对于).{1,20}|.{1,20}(?:[里上中下]|环境|那边|的话|[换改变]了)),$/u

const LEAD_IN =
  /^(?:[^\p{L}\p{N}]|(?:actually|correction|update|remember|note|fyi|ok|okay|so|and|but|please|now|let's|that)\b|更正|记住|注意|另外|对了|现在|以后|请|帮我|把|将)+/u

/** In "the new port is 9", they are no part of the subject. */
const WORDS_OF_CHANGE = /[换改变]了|(?<= )新的?|\bnew\b/gu

const CHANGE_VERB = String.raw`(?:chang|switch|mov|renam|migrat|bump|rais|lower|increas|reduc|upgrad)(?:e|ed)?`
const HAN_CHANGE = '(?:[改换调迁挪搬变][成为到用叫至]|(?:调整|改名|迁移|升级|切换|提高|降低)[为到成叫]|[升降]到)'

/** 是 gives a value, unless it ends a word of discourse (尤其是, 问题是) or a description follows it. */
const DISCOURSE =
  '[不但还就总于正只而真算像都也可要或倒老其竟别实直该能乎概少仅定常先后凡]|问题|结果|原因|关键|重点|感觉'
const DESCRIPTION = String.raw`[^a-z\d]*(?:[的了我你他她这那个很在]|[^a-z\d]{7})`
const COPULA = `(?<!${DISCOURSE})是(?!${DESCRIPTION})`

/** Shapes of a clause, tried in order. Groups: `subject`, `value`, and `old` for a value named as outdated. */
const SHAPES = [
  String.raw`^(?:we |i )?(?:no longer|don't|do not|stopped) us(?:e|ing) (?<old>.+?)(?: any ?more)?(?: for (?<subject>.+))?$`,
  String.raw`^(?<subject>.+?) (?:is no longer (?<old>.+)|is(?: not|n't) (?<gone>.+?) any ?more)$`,
  String.raw`^(?:we |i )?(?:now )?use (?<value>.+?) instead of (?<old>.+?)(?: for (?<subject>.+))?$`,
  String.raw`^(?:(?:we|i)(?:'ve| have)? )?${CHANGE_VERB} (?<subject>.*?) ?(?:from (?<old>.+?) )?\bto (?<value>.+)$`,
  String.raw`^(?<subject>.+?) (?:has |have )?(?:been |is |got )?${CHANGE_VERB} (?:from (?<old>.+?) )?to (?<value>.+)$`,
  String.raw`^(?:(?:we|i) )?set (?<subject>.+?) to (?<value>.+)$`,
  String.raw`^(?:we|i) (?:now )?use (?<value>.+?)(?: (?:for|as) (?<subject>.+))?$`,
  String.raw`^(?<subject>.+?) (?:now )?(?:is|are|=|uses|(?:runs|lives|listens) (?:on|in|at))(?: now)?(?: called| named| set to| at| on| in)? (?<value>.+)$`,
  `^(?<subject>.*?)(?:从|由)(?<old>.+?)${HAN_CHANGE}(?<value>.+)$`,
  `^(?<subject>.*?)(?:不再(?:使?用|是)(?<old>.+)|不[用是](?<gone>.+(?=了)|[ a-z\\d].*)了?)$`,
  `^(?<subject>.*?)(?:已经?|现在)?${HAN_CHANGE}(?<value>.+)$`,
  `^(?<subject>.+?)(?:现在)?(?:用的是|使用|设置?[为成]|定[为在]|跑在|放在|叫做?|${COPULA}|用(?=[ a-z\\d])|为(?= ?\\d))(?<value>.+)$`,
].map((source) => new RegExp(source, 'u'))

function subjectOf(text: string, changes: boolean): string[] {
  return [...wordsOf(changes ? text.replace(WORDS_OF_CHANGE, ' ') : text)].flatMap((word) => {
    if (word.stop) return []
    return word.cjk ? Array.from(word.text) : tokensOfWord(word.text).slice(0, 1)
  })
}

const valueOf = (text = ''): string =>
  text.replace(/ (?:now|from now on|instead|because .*)$|[了啦吧]$/u, '').replace(/^[\s:"“]+|[\s"”]+$/gu, '')

export function claimsOf(text: string): Claim[] {
  if (text.length > LONGEST_MESSAGE || text.includes('```')) return []
  const isBrief = estimateTokens(text) <= BRIEF_TOKENS
  const sentences = sentencesOf(text)
  const isInDoubt = (clause: Span): boolean => {
    const sentence = fold(textOf(text, sentences.find((span) => overlaps(span, clause)) ?? clause))
    return asks(sentence) || UNSURE.test(sentence)
  }
  const claims: Claim[] = []
  let previous = ''
  for (const span of clausesOf(text)) {
    const clause = fold(textOf(text, span))
    // "Correction, the port is 9" announces the change in a clause of its own.
    const changes = ANNOUNCES_CHANGE.test(clause) || (previous.length <= 14 && ANNOUNCES_CHANGE.test(previous))
    const setting = SETTING.test(previous) && !previous.endsWith('一下,') ? previous : ''
    previous = clause
    // In a long message, a clause with no figure and no word of change is almost always narrative.
    if (!isBrief && !changes && !/\d/.test(clause)) continue
    if (clause.length > LONGEST_CLAUSE || isInDoubt(span)) continue

    const bare = clause.replace(LEAD_IN, '').replace(/[\s,.;!。]+$/u, '')
    const parts = SHAPES.values()
      .map((shape) => shape.exec(bare)?.groups)
      .find(Boolean)
    if (!parts) continue
    // "5 in staging" and "In staging, it is 5" speak of staging's value only.
    const [value = '', qualifier = ''] = valueOf(parts.value).split(/ (?:in|on|for|at|during) (.+)/)
    if (!NAME_OR_FIGURE.test(value) || CONDITION.test(value)) continue
    const subject = subjectOf(`${setting} ${qualifier} ${parts.subject ?? ''}`, changes)
    const retires = valueOf(parts.old ?? parts.gone)
    const isAboutSomething = subject.length > 0 || retires !== '' || /\buse\b|用/.test(bare)
    if (isAboutSomething && subject.length <= LONGEST_SUBJECT) claims.push({ span, subject, value, retires, changes })
  }
  return claims
}
