// What kind of utterance a text is, from its wording.
import { fold } from './fold.ts'
import { clausesOf, sentencesOf, textOf } from './sentences.ts'
import { isSmallTalk, RULE_WORDS } from './words.ts'

/** One pattern from several, so that a list of cues can be written a line each. */
export const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'iu')

/** The patterns are tried on the folded text. */
function cue(...patterns: RegExp[]): (text: string) => boolean {
  return (text) => {
    const folded = fold(text)
    return patterns.some((pattern) => pattern.test(folded))
  }
}

/** Has the form of a question, and not only a word that may open one. */
export const isQuestion = cue(
  /\?(?![\w.[:])/,
  /^(?:wh(?:at|ich|o|en|ere|y)|how)(?:'s| (?:is|are|was|were|do|does|did|will|can|should|have|has))\b/,
  /(?:吗|呢|来着)[。!\s]{0,3}$/,
  /(?<!(?:不管|无论|不论)[^,。]{0,20})(?:什么|多少|哪[个里些儿天位]|在哪|怎么|是否|有没有|是谁|是啥|几[点个号天次])(?![^,。]{0,12}都)/,
)

/** People often leave out the question mark. */
export const asks = (text: string): boolean =>
  isQuestion(text) || /^(?:what|which|who|whose|why|how|did|does|was|were|remind me|tell me)\b/i.test(text)

/** Names an earlier piece of work without saying which. */
export const LAST_WORK = anyOf(
  /\b(?:last time|last session|the other day|left off|leave off|where were we|from (?:before|earlier))\b/,
  /\bwhat (?:were|was) (?:we|i) (?:doing|working)\b/,
  /上次|上回|上一次|[之先]前(?:的)?那|刚才那|前面那|[做弄干进行]到哪|没[做弄写]完的/,
)

export const refersToLastWork = cue(LAST_WORK)

export const asksAboutWork = cue(
  /\b(?:did (?:we|i|you)|(?:we|i|you) (?:did|do|done|work)|happened|recap|summar\w+|working on|get done|got done)\b/,
  /[做干忙聊改弄搞谈][了过的些]|讨论|完成了|发生了|总结|回顾|进展|在[做干忙]/,
)

/** Leans on the message before it. */
export const followsUp = cue(/^(?:and|what about|how about|same for)\b|\b(?:its|their|that one)\b/, /^那|呢\??$|它的?/)

/** Has a word for a rule, or for what is to be kept. */
export const soundsDurable = cue(
  RULE_WORDS.en,
  RULE_WORDS.zh,
  /\b(?:keep in mind|note that|must|decided|decision|deadline|important|careful)\b/,
  /记一下|记下|别忘|务必|必须|不许|禁止|注意|决定|定为|定稿|约定|统一|截止|重要|我喜欢|我习惯/,
)

/** "Changes to", in Chinese. */
export const CHANGES_TO = /[改换调迁挪搬变切升降][整名移换级高低]?[成为到用叫至]/

/** "Takes the place of", in Chinese. 替换 is not here: a reply says it of any edit, and would pass for news. */
export const REPLACES = /[替取]代/

/** Sets one value in the place of another, and so has both. A claim's "now" or "actually" may have only the new one. */
export const namesReplacement = cue(/\b(?:from\b.+\bto|instead|replac\w+|switch\w+)\b/, CHANGES_TO, REPLACES)

/** Opens by asking for something to be done. */
export const asksForWork = cue(
  /^\W*(?:(?:ok\w*|now|also|and|then),? )*(?:please|can you|could you|fix|add|create|update|run|commit|push|check|look|show)\b/,
  /^(?:请|顺便|再|然后)*(?:帮我|麻烦|看[看下一]|检查|修复|提交|更新|跑)/,
)

/** Says that something is left to do. */
export const soundsUnfinished = cue(
  /\b(?:remain(?:s|ing)|still (?:needs?|to|fail\w*|open|missing)|not (?:\w+ )?yet|next step|to-?do|unfinished|left to|follow-up|(?:haven't|have not|did not|didn't|couldn't|could not) )/,
  /还没|尚未|未完成|待[办处完]|下一步|剩[下余]|还需/,
)

export const isFirstPerson = (text: string): boolean => /\b(?:i|my|we|our)\b|我/i.test(text)

const pleadsIgnorance = cue(
  /\b(?:i|we) (?:\w+ )?(?:don't|do not|can't|cannot|couldn't|could not|didn't|did not) (?:\w+ )?(?:know|have|find|see|recall|remember)\b/,
  /\b(?:no (?:record|information|memory|idea)|not sure|unable to find|you haven't (?:told|mentioned))\b/,
  /不知道|不清楚|不记得|不确定|(?:没有?|未能?)(?:找到|查到|.{0,6}(?:记录|信息))|[找查]不到|无法(?:确定|得知|找到|回答)|没有?(?:告诉|提)过/,
)

/** Whether a message seems to tell nothing: small talk, a bare question, or a reply of "I don't know". */
export function isUninformative(text: string, fromAssistant: boolean): boolean {
  if (text.length > 240) return false
  if (isSmallTalk(text)) return true
  const folded = fold(text)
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

/** Near its end, where a paste has its question. Unlike `isQuestion` it reads no words, so it serves any language. */
export const hasQuestionMark = (text: string): boolean => /[?？]/.test(text.slice(-200))

export const asksWhatAssistantSaid = cue(
  /\bwe (?:decided?|settled?|agreed?|conclude)|怎么[定解]|结论/,
  /\b(?:did you|you (?:\w+ )?(?:said|told|gave|wrote|made|(?:mention|suggest|recommend|provid|list|propos|explain|creat)ed))\b/,
  /\b(?:previous|last|earlier) (?:chat|conversation)\b/,
  /你.{0,6}(?:说|提到|建议|推荐|给|写|列)[的过了出]/,
)

export const wantsFigure = cue(/\bhow (?:many|much|long|old|often|big|far)\b/, /多少|多[大久长]|几(?![月号])/)

export const wantsDate = cue(
  /\b(?:when (?:did|was|is|were|will|do|does|are)|(?:what|which) (?:day|date|month|year))\b/,
  /哪一?[天年]|什么时候|何时|几[月号]/,
)

const hasObjection = cue(
  /^\W*(?:no(?:pe)?|wrong|not (?:true|right|quite|really))\b(?! (?:problem|worries|need|rush|thank))/,
  /\b(?:still (?:not|no|the same|\w+n'?t|broken|fail\w*|wrong|get\w*|crash\w*|see\w*|happen\w*|there)|same (?:error|problem|issue|result))\b/,
  /^(?:but )?(?:it|that|this)(?:'s)? (?:still|\w+ again)\b|\b(?:nothing (?:has )?changed|no (?:change|difference|luck))\b/,
  /\b(?:(?:does|did|is)(?: not|n'?t) (?:work\w*|exist|fix\w*|help|true|right)|made (?:\w+ ){1,2}up|no such|hallucinat\w+|invented|that(?:'s| is) (?:wrong|not|false)|you broke|revert|undo that)\b/,
  /还是(?:不|没|报|有|一样|失)|仍然|依然|依旧|不[对行]|还在|又.{1,2}了|没[有]?(?:用|效|解决|修好)|不存在|没有这|[瞎胡乱你]编|编造|[搞弄说]错/,
)

const OBJECTION_CHARS = 200

/** Opens by disputing what the assistant has just said or done. */
export const objects = (text: string): boolean => hasObjection(text.slice(0, OBJECTION_CHARS))
