// A secret that is told in words, by a person or a program.
import { MASK } from '../../markers.ts'
import {
  after,
  BARE,
  CHINESE_KEY,
  CHINESE_PASSWORD,
  namesPassword,
  OPENING_QUOTE,
  PASSWORD_WORD,
  QUOTE,
  QUOTED,
  rule,
  type SecretKind,
  STATED,
  TELLING,
} from '../rule.ts'
import { isUnlikeAnyName, looksLikeKey, looksLikePassword, looksRandom, mayBePassword } from '../values.ts'

const ACCOUNT = String.raw`\b(?:log ?in|log(?:ged)? in|sign in|creds|credentials|account|ssh)\b|[账帐帳][号號户]|登[录陆錄入]|用户名`

/** Like "token" and "credential", the last of these tell only right beside a value. A field named "凭证" is a voucher's. */
const KEY_OR_TOKEN = `${CHINESE_KEY}|令牌|凭[证据]`
const SET_TO = '(?:已经?|我)?[改设設换換重置]{1,2}[成为為]了?'
const CHINESE_PASSWORD_IS = `(?:${CHINESE_PASSWORD})[是为為:：] ?`

export const inProse: SecretKind = {
  hint: new RegExp(`${TELLING.source}|pin\\b|${CHINESE_PASSWORD}|${KEY_OR_TOKEN}|${ACCOUNT}`, 'gi'),
  rules: [
    rule(
      String.raw`\b(?:${PASSWORD_WORD}|pwd?|pin(?: code)?)(?: (?:for|of|to|on)(?: [\w'.@-]{1,40}){1,5}?)?(?: is(?: now| still| just)?| was|'s| should be| (?:changed |set |reset )?to):? ${STATED}`,
      'i',
      (value, match) =>
        mayBePassword(value) &&
        (looksRandom(value) ||
          (/^pass/i.test(match[0]) && /^(?:["'`]|[.,!]?(?:\n|$)|[.,] )/.test(after(match)) && !/ to /.test(match[0]))),
    ),
    rule(
      String.raw`(?<!\S)${QUOTE}?(?<secret>${BARE}{6,100})${QUOTE}? (?:is|as) (?:the|my|our) (?:\w{1,12} )?${PASSWORD_WORD}\b`,
      'i',
      isUnlikeAnyName,
    ),
    rule(
      String.raw`(?:${CHINESE_PASSWORD})(?:[就都也还還]?是|为|為|用|${SET_TO})? ?[:：=]?${STATED}`,
      '',
      (value, match) => mayBePassword(value) && (looksRandom(value) || /[是为為成:：]/.test(match[0])),
    ),
    rule(
      String.raw`(?:\b(?:key|token|secret)(?: for(?: [\w.-]{1,30}){1,4}?)? is:? |(?:${KEY_OR_TOKEN})(?!(?<="凭证)")["*]{0,2}[ :：=]{0,3}(?:\*\* )?|(?:${KEY_OR_TOKEN}|token|key|secret|\bsk) ?(?:[是为為：]|${SET_TO}) ?)\*{0,2}${OPENING_QUOTE}?(?<secret>(?<![A-Za-z\d_.-])[\w+/=.-]{15,500}[\w=])`,
      'i',
      (value) => looksLikeKey(value) && !/[/=.-].*[/.]/.test(value),
    ),
    rule(
      String.raw`(?:${ACCOUNT})[^\n/]{0,30}?(?<![\w./:-])[\w.@-]{2,60} ?/ ?${STATED}`,
      'i',
      (value) => isUnlikeAnyName(value) && !value.includes('/'),
    ),
    rule(
      String.raw`(?<![\w./:-])[\w.@-]{2,60} ?/ ?${STATED} ?(?:来|去|to )?(?:${ACCOUNT})`,
      'i',
      (value) => looksLikePassword(value) && !value.includes('/'),
    ),
    // A password in Chinese is only told from a description by quotes, or by the digits that it ends in.
    rule(String.raw`${CHINESE_PASSWORD_IS}[“「"](?<secret>[^”」"\n]{2,60})`),
    rule(
      String.raw`${CHINESE_PASSWORD_IS}(?<secret>(?![空不必错最至]|.{0,6}[时则就])\p{Script=Han}{2,8}\d{3,20})(?![ 位个次天\p{Script=Han}])`,
      'u',
    ),
  ],
}

const STRONG_WORD = String.raw`${PASSWORD_WORD}|secret|(?:api|access|signing|private|licen[sc]e|encryption)[ _-]?key|key content|${CHINESE_PASSWORD}|${CHINESE_KEY}`
const NEAR_CHARS = 100
const NEAR_WORD = new RegExp(STRONG_WORD, 'gi')

/** Whatever the words between: a value that is set apart, is unlike any name, and comes soon after a word for a secret. */
function isNearTellingWord(value: string, { input, index }: RegExpExecArray): boolean {
  const before = input.slice(Math.max(0, index - NEAR_CHARS), index + 1)
  const word = [...before.matchAll(NEAR_WORD)].at(-1)
  const isOther =
    /\/|^[\d\W]*$|\d\d:\d\d|^v?\d+\.\d|^[\da-f-]{36}$|^[\da-f]{40}$|^[\da-f]{7,9}$|^\W|\w\(.*\)|\.\w{2,4}(?::\d+)*$|=[^=]|\]\{/.test(
      value,
    )
  const isHuman =
    /^(?:[A-Z][a-z]+){2,}\d+$/.test(value) && !!word && (namesPassword(word[0]) || /content/i.test(word[0]))
  const namesIt = /^\w*?(?:name|ref|id|file|path|type)\b/i.test(before.slice(word?.index))
  if (!word || isOther || namesIt || !(isHuman || isUnlikeAnyName(value))) return false
  // The word's own secret, or a field of another name, stands between.
  const between = before.slice(word.index)
  return (
    !between.includes(MASK) && !/[\n,;][-+ ]*["']?(?!value|default|data|content)[\w-]+["']? ?[:=] ?["']?$/.test(between)
  )
}

export const nearWord: SecretKind = {
  hint: NEAR_WORD,
  rules: [
    rule(
      String.raw`(?:[:：=>\n][ \t]{0,20}["'\x60]?|["'“])(?<secret>${BARE}{7,199}(?![.,;)])${BARE})(?=["'\x60”]|[.,;]?(?:\s|$)|[^ -~])`,
      '',
      isNearTellingWord,
    ),
    rule(
      String.raw`\b${PASSWORD_WORD}\b(?:[\w ]{1,30} (?:is|to))? ${QUOTED}`,
      'i',
      (value) => /^[a-z]+(?:[ -][a-z]+){2,}$/.test(value) && !/password/.test(value),
    ),
  ],
}
