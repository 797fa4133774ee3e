// Secrets that are known by their place, for each kind of place.
import { ARGUMENT, BARE, namesPassword, QUOTE, QUOTED, rule, type SecretKind, STATED, TELLING_NAME } from './rule.ts'
import {
  isCode,
  isOrdinary,
  isPlaceholder,
  isReference,
  isUnlikeAnyName,
  looksLikePassword,
  looksRandom,
  mayBePassword,
  mixesLettersAndDigits,
} from './values.ts'

const TELLING = /pass(?!i[on]|ed|[ae]g|es)|ps?w|secret|token|cred|auth|key|psk|salt|sk\b/gi

const after = ({ input, index, 0: match }: RegExpExecArray): string =>
  input.slice(index + match.length, index + match.length + 2)

/** A password may be any word, but a key or token is unlike one. */
function isValueOf(value: string, match: RegExpExecArray): boolean {
  const { name = '', separator = '', quote } = match.groups!
  if (isReference(value) || (!quote && isCode(value)) || (/^pass$/i.test(name) && /^test/i.test(value))) return false
  if (!namesPassword(name))
    return !/\s/.test(value) && value.length >= 8 && !isOrdinary(value) && !(quote && isCode(value))
  if (quote)
    return (
      !/^[A-Z][a-z]* |[Pp]assword\b|^(?:must|is|cannot|should) |\p{Script=Han}|^\W|\$\{/u.test(value) ||
      isUnlikeAnyName(value.replace(/.*\s.*/, ''))
    )
  if (looksRandom(value)) return true
  // A bare word is a value in an env file, and in YAML when it ends its line; in code it is a variable or a type.
  if (/pass|secret|token|key/i.test(value) && !/^[a-z]+$/.test(value)) return false
  if (separator === '=' && name === name.toUpperCase()) return true
  return /word|wd/i.test(name) && /^[a-z\d-]+$/.test(value) && /^(?:$|\r?\n)/.test(after(match)) && separator !== ' = '
}

const NAME = `(?<name>${TELLING_NAME})`
const ASSIGNS = String.raw`(?<separator>${QUOTE}?\]?(?:: ?&?[a-z]{3,8}(?= =))?[ \t]{0,30}(?::=|=>|\?=|[:=：])[ \t]{0,30})`
const UNQUOTED = String.raw`(?<secret>(?![=>:])(?:(?![;,]|&\w{1,30}=)${BARE}){2,4000}(?![.,;)}\]&])${BARE})`

const besideName: SecretKind = {
  hint: TELLING,
  rules: [
    rule(`${NAME}${ASSIGNS}[a-z@]?${QUOTED}`, 'i', isValueOf),
    rule(`${NAME}${ASSIGNS}${UNQUOTED}`, 'i', isValueOf),
    // A pair of arguments, a setter, or a name and a value that are fields of their own.
    rule(
      String.raw`${NAME}(?:${QUOTE}, ?|\(|${QUOTE}\) ?(?:\|\||\?\?|or) ?| (?:\|\||\?\?) )${QUOTED}(?= ?[),;\n]|$)`,
      'i',
      (value, match) => isValueOf(value, match) && (looksLikePassword(value) || /^[^\s/]*\d[^\s/]{5,}$/.test(value)),
    ),
    rule(
      String.raw`${NAME}${QUOTE}?(?:</\w{1,9}>|,)?\s{1,40}[<"]?(?:value|default|string)${QUOTE}? ?[:=>] ?(?:${QUOTED}|(?<secret>[^\s"'<]{3,4000}))`,
      'i',
      isValueOf,
    ),
    rule(
      String.raw`${NAME}${QUOTE}?>(?:<!\[CDATA\[)?(?<secret>[^<\s\]]{4,500})(?:\]\]>)?</`,
      'i',
      (value) => !isPlaceholder(value),
    ),
    // With only space between, as in a config file, a Dockerfile or `config set`.
    rule(
      String.raw`${NAME}${QUOTE}?[ \t]{1,30}(?:--(?:body|value) |-[bv] )?${ARGUMENT}`,
      'i',
      (value, { groups, input, index }) =>
        /word|wd|\wpass/i.test(input.charAt(index - 1) + groups!.name)
          ? looksLikePassword(value) && mixesLettersAndDigits(value, 6) && !/\s/.test(value)
          : isUnlikeAnyName(value) && /^\S{12,}$/.test(value) && !/[=(]./.test(value.replace(/=+$/, '')),
    ),
    rule(
      String.raw`(?<!PUBLIC|PUBLISHABLE)_KEY${QUOTE}? ?[=:] ?["']?(?:base64:)?(?<secret>[\w+/=.-]{16,500})`,
      '',
      isUnlikeAnyName,
    ),
    rule(
      String.raw`(?<![\w-])key${QUOTE}? ?[=:] ?["']?(?<secret>[A-Za-z\d+/]{28,500}={0,2})(?![\w.-])`,
      'i',
      isUnlikeAnyName,
    ),
  ],
}

const inRequest: SecretKind = {
  hint: /:\/\/|bearer|basic |authorization|cookie|curl/gi,
  rules: [
    rule(String.raw`://[^\s:/@"']{0,100}:(?<secret>[^\s/"']{1,200})@(?=[\w[])`, '', (value) => !isPlaceholder(value)),
    rule(String.raw`://(?<secret>[\w-]{20,200})@(?=\w)`),
    rule(String.raw`[?&](?:key|sig|sign|signature|x-amz-signature|code)=(?<secret>[\w%+/=.-]{16,500})`, 'i'),
    rule(String.raw`/(?:web)?hooks?/(?:[\w-]{1,40}/){0,3}(?<secret>[\w-]{24,200})`, '', isUnlikeAnyName),
    rule(
      String.raw`(?:\bBearer|authorization${QUOTE}?(?:[:,]| =) ?${QUOTE}?(?:[a-z-]{3,10} )?) ?(?<secret>[\w~+/.=:-]{7,4000}[\w=])`,
      'i',
      (value) => !isPlaceholder(value) && !isCode(value) && /\d|=$|[a-z][A-Z]{2}/.test(value),
    ),
    rule(String.raw`(?:\bcookie${QUOTE}?: ?|--cookie |\s-b )${QUOTE}?(?<secret>[\w.-]{1,80}=[^\r\n"'\\]{8,4000})`, 'i'),
  ],
}

const SAME_COMMAND = String.raw`(?:[^\n|;]|\\\n){0,200}?`
/** These take a password by a short flag, with no user beside it. */
const LOCKS =
  /\b(?:sshpass|7za?|(?:un)?(?:rar|zip)|(?:redis|valkey)-cli|mongo\w*|openssl|security|gpg)\b|(?:^|\s)[a-z]+ login\b(?= -| \S+\.\w|$)/
const NAMES_USER = / -[uUD] ?[\w"']| --user/

/** After a short flag, which means something else to most commands. */
function isGivenPassword(value: string, { input, index, groups, 0: match }: RegExpExecArray): boolean {
  const before = input
    .slice(Math.max(0, index - 200), index)
    .split(/(?<!\\)\n|[|;]|&&/)
    .at(-1)!
  const rest = input.slice(index + match.length, index + match.length + 200).split(/(?<!\\)\n|[|;]|&&/)[0]!
  // With a space after it, MySQL's -p is followed by the database.
  if (/\b(?:mysql\w*|mariadb)\b/.test(before)) return /^ -p\S/.test(match) && mayBePassword(value)
  if (/^[\w.]+:\d+$/.test(value) || /^ -[wak]\S/.test(match)) return false
  if (LOCKS.test(before))
    return looksLikePassword(value) || (groups!.flag === '-p' && /^[a-z]{8,}$/i.test(value) && mayBePassword(value))
  return (
    groups!.flag !== '-k' &&
    NAMES_USER.test(before + rest) &&
    (NAMES_USER.test(before) ? looksLikePassword : isUnlikeAnyName)(value)
  )
}

const inCommand: SecretKind = {
  hint: /[ =]-{1,2}[a-z]|\/p|echo |printf |<<<|use|passw|SecureString|\bauth /gi,
  rules: [
    rule(
      String.raw`(?<![\w-])(?:--?|/)[\w.-]{0,30}?${NAME}(?:[ =:]|in pass:|out pass:)${ARGUMENT}`,
      'i',
      (value, match) =>
        namesPassword(match.groups!.name!) &&
        match[0].startsWith('-') &&
        (match.groups!.quote || match[0].includes('='))
          ? mayBePassword(value)
          : looksLikePassword(value) && (namesPassword(match.groups!.name!) || !isOrdinary(value)),
    ),
    rule(String.raw` (?<flag>-[pPwak]) ?${ARGUMENT}`, '', isGivenPassword),
    rule(String.raw`\bnet use [^\n]{0,100}?\\\S{1,200} ${ARGUMENT}`, 'i', looksLikePassword),
    rule(String.raw`(?:\bsshpass -p ?|SecureString (?:-String )?)${ARGUMENT}`, 'i', mayBePassword),
    rule(
      String.raw`\b(?:echo|printf)(?: -[ne]| ["']%s(?:\\n)?["'])? ${ARGUMENT} ?\|${SAME_COMMAND}(?:sudo -k?S|-stdin\b|(?<![/\w])(?:ch)?passwd|--with-token|(?<!grep |run )\blogin\b|secrets? (?:create|set|put)|--passphrase-fd|kinit)`,
      '',
      (value) => !isReference(value),
    ),
    rule(String.raw`(?:sudo -S|-stdin|passwd|--with-token)${SAME_COMMAND}<<< ?${ARGUMENT}`, '', mayBePassword),
    rule(
      String.raw`(?:htpasswd -\w{0,4}b\w{0,4}(?: \S{1,80})?|add_user|change_password|net user|user add \w{1,30}|/user:\S{0,60}|\bAUTH)(?: [\w.@\\-]{1,40})? ${ARGUMENT}`,
      '',
      isUnlikeAnyName,
    ),
  ],
}

const USER = String.raw`[\w.@\\-]{1,60}`

const besideUser: SecretKind = {
  hint: /@| -[uUa] |--user|:\d{2,5}:|:\*:|:\$|auth|connect|login|credential|identified/gi,
  rules: [
    rule(
      String.raw`(?: -[uU]|\bhttps? -a| --(?:proxy-)?(?:user|auth|creds))[ =]["']?${USER}[:%](?<secret>${BARE}{4,200})`,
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
      String.raw`(?:auth|connect|login|credential)\w{0,20}(?:\.\w{1,12})? ?[=:]? ?[([][^()\n]{0,200}?${QUOTE}${USER}${QUOTE}, ?${QUOTED}`,
      'i',
      (value) =>
        (looksLikePassword(value) || /^(?:[a-z]{16}|[A-Z]{16})$/.test(value)) &&
        !/\s/.test(value) &&
        !/^\w+=|@\w+\.\w/.test(value),
    ),
    rule(
      String.raw`(?:auth|connect|login|credential)\w{0,20}\(${QUOTE}[^"'\n]{1,200}${QUOTE}, ?${QUOTE}${USER}${QUOTE}, ?${QUOTED}`,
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

const CHINESE_PASSWORD = '密[码碼]|口令|授[权權][码碼]'
const ACCOUNT = String.raw`\b(?:log ?in|log(?:ged)? in|sign in|creds|credentials|account|ssh)\b|[账帐帳][号號户]|登[录陆錄入]|用户名`

const inProse: SecretKind = {
  hint: new RegExp(`${TELLING.source}|pin\\b|${CHINESE_PASSWORD}|[密秘][钥鑰]|令牌|凭[证据]|${ACCOUNT}`, 'gi'),
  rules: [
    rule(
      String.raw`\b(?:pass(?:word|phrase|code)|pwd?|pin(?: code)?)(?: (?:for|of|to|on)(?: [\w'.@-]{1,40}){1,5}?)?(?: is(?: now| still| just)?| was|'s| should be| (?:changed |set |reset )?to):? ${STATED}`,
      'i',
      (value, match) =>
        mayBePassword(value) &&
        (looksRandom(value) ||
          (/^pass/i.test(match[0]) && /^(?:["'`]|[.,!]?(?:\n|$)|[.,] )/.test(after(match)) && !/ to /.test(match[0]))),
    ),
    rule(
      String.raw`(?<!\S)${QUOTE}?(?<secret>${BARE}{6,100})${QUOTE}? (?:is|as) (?:the|my|our) (?:\w{1,12} )?password\b`,
      'i',
      isUnlikeAnyName,
    ),
    rule(
      String.raw`(?:${CHINESE_PASSWORD})(?:[就都也还還]?是|为|為|用|(?:已经?|我)?[改设設换換重置]{1,2}[成为為]了?)? ?[:：=]?${STATED}`,
      '',
      (value, match) => mayBePassword(value) && (looksRandom(value) || /[是为為成:：]/.test(match[0])),
    ),
    rule(
      String.raw`(?:\b(?:key|token|secret)(?: for(?: [\w.-]{1,30}){1,4}?)? is:? |(?:[密秘][钥鑰]|令牌|凭[证据])[ :]{0,2}|(?:[密秘][钥鑰]|令牌|凭[证据]|token|key|secret|\bsk) ?(?:[是为為：]|[改换換]成了?) ?)["'\x60“]?(?<secret>(?<![A-Za-z\d_.-])[\w+/=.-]{15,500}[\w=])`,
      'i',
      (value) => isUnlikeAnyName(value) && mixesLettersAndDigits(value, 16) && !/[/=.-].*[/.]/.test(value),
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
    rule(String.raw`(?:${CHINESE_PASSWORD})[是为為:：] ?[“「"](?<secret>[^”」"\n]{2,60})`),
    rule(
      String.raw`(?:${CHINESE_PASSWORD})[是为為:：] ?(?<secret>(?![空不必错最至]|.{0,6}[时则就])\p{Script=Han}{2,8}\d{3,20})(?![ 位个次天\p{Script=Han}])`,
      'u',
    ),
  ],
}

const STRONG_WORD = String.raw`pass(?:word|phrase|wd)|secret|(?:api|access|signing|private|licen[sc]e|encryption)[ _-]?key|key content|${CHINESE_PASSWORD}|[密秘][钥鑰]`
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
  const isHuman = /^(?:[A-Z][a-z]+){2,}\d+$/.test(value) && /pass|content|密[码碼]/i.test(word?.[0] ?? '')
  const namesIt = /^\w*?(?:name|ref|id|file|path|type)\b/i.test(before.slice(word?.index))
  if (!word || isOther || namesIt || !(isHuman || isUnlikeAnyName(value))) return false
  // A field of another name stands between.
  return !/[\n,;][-+ ]*["']?(?!value|default|data|content)[\w-]+["']? ?[:=] ?["']?$|\[secret\]/.test(
    before.slice(word.index),
  )
}

const nearWord: SecretKind = {
  hint: NEAR_WORD,
  rules: [
    rule(
      String.raw`(?:[:：=>\n][ \t]{0,20}["'\x60]?|["'“])(?<secret>${BARE}{7,199}(?![.,;)])${BARE})(?=["'\x60”]|[.,;]?(?:\s|$)|[^ -~])`,
      '',
      isNearTellingWord,
    ),
    rule(
      String.raw`\bpass(?:word|phrase)\b(?:[\w ]{1,30} (?:is|to))? ${QUOTED}`,
      'i',
      (value) => /^[a-z]+(?:[ -][a-z]+){2,}$/.test(value) && !/password/.test(value),
    ),
  ],
}

export const SECRET_KINDS = [nearWord, besideName, inRequest, inCommand, besideUser, inProse]
