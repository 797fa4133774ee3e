// What kind of utterance a text is, from its wording.
import { fold } from './fold.ts'
import { clausesOf, sentencesOf, textOf } from './sentences.ts'
import { isSmallTalk } from './words.ts'

/** One pattern from several, so that a list of cues can be written a line each. */
export const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'iu')

const cue =
  (...patterns: RegExp[]) =>
  (text: string): boolean =>
    patterns.some((pattern) => pattern.test(text))

// The cues below take folded text.

/** Has the form of a question, and not only a word that may open one. */
export const isQuestion = cue(
  /\?(?![\w.[:])/,
  /^(?:wh(?:at|ich|o|en|ere|y)|how)(?:'s| (?:is|are|was|were|do|does|did|will|can|should|have|has))\b/,
  /(?:吗|呢|来着)[。!\s]{0,3}$/,
  /(?<!(?:不管|无论|不论)[^,。]{0,20})(?:什么|多少|哪[个里些儿天位]|在哪|怎么|是否|有没有|是谁|是啥|几[点个号天次])(?![^,。]{0,12}都)/,
)

/** People often leave out the question mark. */
export const asks = (text: string): boolean =>
  isQuestion(text) || /^(?:what|which|who|whose|why|how|did|does|was|were|remind me|tell me)\b/.test(text)

/** Speaks of earlier conversation, or of things done. */
export const pointsBack = cue(
  /\b(?:did|was|were|had|have (?:i|we|you)|(?:i|we)(?:'ve| have| had)|used to|so far)\b/,
  /\b(?:remember|recall|remind me|earlier|previous(?:ly)?|last time|before|again|ago|mentioned|agreed|decided|usual)\b/,
  /之前|以前|先前|上次|上回|当时|那次|那天|记得|来着|曾经?|首次|最[初后终]|[说提聊讲定做用去]过|约定|说好|老规矩|了(?:什么|哪|几|多少)/,
)

/** Speaks of the user's own things. */
export const isPersonal = cue(
  /\b(?:my|our|mine|ours|we|(?:am|do|should) i|i'm|i am)\b|\b(?:this|the) (?:project|repo|team|app)\b/,
  /我们|咱|(?<![帮给诉教替让])我|[这本]个?(?:项目|仓库)/,
)

/** Asks for something new to be made, or for common knowledge. */
export const soundsGeneral = cue(
  /^(?:please |(?:can|could) you )?(?:write|create|implement|generate|make|give me|explain|translate|convert|prove|describe|summari[sz]e|calculate)\b/,
  /\b(?:how (?:do|can|to|does a)\b|what(?:'s| is| are) (?:an? |the difference)|what does .{1,40} mean|why (?:is|are|do|does)\b)/,
  /写一?[个段首篇]|实现一?[个下棵]|解释|讲讲|介绍|翻译|证明|什么是|什么意思|什么区别|一般|如何|怎么(?![样定说回])|为什么/,
)

export const asksWhatAssistantSaid = cue(
  /\bwe (?:decided?|settled?|agreed?|conclude)|怎么[定解]|结论/,
  /\b(?:did you|you (?:\w+ )?(?:said|told|gave|wrote|made|(?:mention|suggest|recommend|provid|list|propos|explain|creat)ed))\b/,
  /\b(?:previous|last|earlier) (?:chat|conversation)\b/,
  /你.{0,6}(?:说|提到|建议|推荐|给|写|列)[的过了出]/,
)

/** Names an earlier piece of work without saying which. */
export const refersToLastWork = cue(
  /\b(?:last time|last session|the other day|left off|leave off|where were we|from (?:before|earlier))\b/,
  /\bwhat (?:were|was) (?:we|i) (?:doing|working)\b/,
  /上次|上回|上一次|[之先]前(?:的)?那|刚才那|前面那|[做弄干进行]到哪|没[做弄写]完的/,
)

export const asksAboutWork = cue(
  /\b(?:did (?:we|i|you)|(?:we|i|you) (?:did|do|done|work)|happened|recap|summar\w+|working on|get done|got done)\b/,
  /[做干忙聊改弄搞谈][了过的些]|讨论|完成了|发生了|总结|回顾|进展|在[做干忙]/,
)

/** Leans on the message before it. */
export const followsUp = cue(/^(?:and|what about|how about|same for)\b|\b(?:its|their|that one)\b/, /^那|呢\??$|它的?/)

/** Asks that something be kept, or lays down a rule. */
export const soundsDurable = cue(
  /\b(?:remember|keep in mind|note that|from now on|always|never|must|do not|don't|decided|decision|deadline|important|careful|i prefer)\b/,
  /记住|记一下|记下|别忘|以后|今后|一律|务必|必须|不要|不许|禁止|千万|注意|决定|定为|定稿|约定|统一|截止|重要|我喜欢|我习惯/,
)

export const wantsFigure = cue(/\bhow (?:many|much|long|old|often|big|far)\b/, /多少|多[大久长]|几(?![月号])/)

export const wantsDate = cue(
  /\b(?:when (?:did|was|is|were|will|do|does|are)|(?:what|which) (?:day|date|month|year))\b/,
  /哪一?[天年]|什么时候|何时|几[月号]/,
)

// These three take text as it was written.

export const laysDownRule = cue(
  /^(?:always|never|remember|from now on|i prefer|please always)\b/i,
  /^请?(?:记住|以后|今后|一律|永远|千万)/,
)

export const isFirstPerson = cue(/\b(?:i|my|we|our)\b|我/i)

export const tellsWhen = cue(
  /\b(?:yesterday|today|tomorrow|ago|(?:last|next|this) (?:night|week|month|year)|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:19|20)\d\d)/i,
  /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6} \d/i,
  /[昨今明前后]天|[上下]个?[周月]|[周期][一二三四五六日]|\d ?[月日号]/,
)

const pleadsIgnorance = cue(
  /\b(?:i|we) (?:\w+ )?(?:don't|do not|can't|cannot|couldn't|could not|didn't|did not) (?:\w+ )?(?:know|have|find|see|recall|remember)\b/,
  /\b(?:no (?:record|information|memory|idea)|not sure|unable to find|you haven't (?:told|mentioned))\b/,
  /不知道|不清楚|不记得|不确定|(?:没有?|未能?)(?:找到|查到|.{0,6}(?:记录|信息))|[找查]不到|无法(?:确定|得知|找到|回答)|没有?(?:告诉|提)过/,
)

/** Whether a message seems to tell nothing: small talk, a bare question, or a reply of "I don't know". */
export function isUninformative(text: string, fromAssistant: boolean): boolean {
  if (text.length > 240) return false
  if (isSmallTalk(text)) return true
  const folded = fold(text).replaceAll('’', "'")
  if (!(fromAssistant ? pleadsIgnorance : isQuestion)(folded)) return false
  const partsOf = (split: typeof clausesOf): string[] => split(folded).map((span) => textOf(folded, span))
  const [opening = '', ...rest] = partsOf(sentencesOf).filter((sentence) => !isSmallTalk(sentence))
  if (fromAssistant) {
    const goesOn = /\b(?:but|so)\b|但|不过|所以/.test(opening) || rest.some((sentence) => /\d|`/.test(sentence))
    return pleadsIgnorance(opening) && !goesOn
  }
  // A figure in a question is often a fact stated in passing.
  return !/\d{2}/.test(folded) && partsOf(clausesOf).every((clause) => isQuestion(clause) || isSmallTalk(clause))
}
