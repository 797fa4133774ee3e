// A password beside its user.
import { ARGUMENT, BARE, QUOTE, QUOTED, rule, type SecretKind } from '../rule.ts'
import { isPlaceholder, isReference, isUnlikeAnyName, looksLikePassword, mayBePassword } from '../values.ts'

const USER = String.raw`[\w.@\\-]{1,60}`

const USER_FLAG = '--(?:proxy-)?(?:user|auth|creds)'
const SIGNS_IN = '(?:auth|connect|login|credential)'

export const besideUser: SecretKind = {
  hint: new RegExp(String.raw`@| -[uUa] |${USER_FLAG}|:\d{2,5}:|:\*:|:\$|${SIGNS_IN}|identified`, 'gi'),
  rules: [
    rule(
      String.raw`(?: -[uU]|\bhttps? -a| ${USER_FLAG})[ =]["']?${USER}[:%](?<secret>${BARE}{4,200})`,
      '',
      looksLikePassword,
    ),
    rule(
      String.raw`(?<![\w.@/:-])\w{1,40}:(?<secret>${BARE}{3,100})@(?:tcp|unix)\(`,
      '',
      (value) => !isPlaceholder(value),
    ),
    rule(
      String.raw`(?:\b(?:sqlplus|rman|(?:exp|imp)(?:dp)?|sqlldr|conn(?:ect)?) (?:-\w |target |userid=)?|:thin:)\w{1,40}/"?(?<secret>${BARE}{3,100})"?@`,
      'i',
      mayBePassword,
    ),
    rule(
      String.raw`(?<![\w.@/:-])[a-z]\w{1,40}:(?<secret>(?!//)${BARE}{6,100})@[\w.-]{3,80}(?::\d|/|\s|$)`,
      'i',
      (value) => isUnlikeAnyName(value) && !value.includes('/'),
    ),
    // A line of .pgpass, and a hash in a file of accounts.
    rule(
      String.raw`(?<![\w.:-])[\w.*-]{1,80}:(?:\d{4,5}|\*):[\w*-]{1,60}:[\w*.-]{1,60}:(?<secret>${BARE}{3,200})`,
      '',
      (value, match) => /[a-z]{3}.*:.*:/i.test(match[0]) && mayBePassword(value) && !/^[\da-f:]+$/i.test(match[0]),
    ),
    rule(String.raw`\w:(?<secret>\$(?:apr1|2[aby]|[156y])\$[\w$./]{20,200})`),
    rule(
      String.raw`${SIGNS_IN}\w{0,20}(?:\.\w{1,12})? ?[=:]? ?[([][^()\n]{0,200}?${QUOTE}${USER}${QUOTE}, ?${QUOTED}`,
      'i',
      (value) =>
        (looksLikePassword(value) || /^(?:[a-z]{16}|[A-Z]{16})$/.test(value)) &&
        !/\s/.test(value) &&
        !/^\w+=|@\w+\.\w/.test(value),
    ),
    rule(
      String.raw`${SIGNS_IN}\w{0,20}\(${QUOTE}[^"'\n]{1,200}${QUOTE}, ?${QUOTE}${USER}${QUOTE}, ?${QUOTED}`,
      'i',
      mayBePassword,
    ),
    rule(
      String.raw`(?<!\b(?:is|are|be) )\bidentified (?:with \w{1,40} )?by (?:password )?${ARGUMENT}`,
      'i',
      (value, match) =>
        /["']/.test(match[0].at(-1)!) ? !isReference(value) : match[0].startsWith('IDENT') && mayBePassword(value),
    ),
  ],
}
