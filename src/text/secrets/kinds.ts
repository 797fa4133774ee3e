// Our own rules, for what the maintained set misses. Every repetition is bounded, so time is linear in the text.

export interface SecretRule {
  /** Must have the flags g and d. The group `secret` is masked, or else the whole match. */
  pattern: RegExp
  /** Rejects a match that turns out to be code or prose. */
  accept?: (secret: string, match: RegExpExecArray) => boolean
}

const rule = (source: string, flags = '', accept?: SecretRule['accept']): SecretRule => ({
  pattern: new RegExp(source, `gd${flags}`),
  accept,
})

const START = '(?<![A-Za-z0-9_-])'
/** A character of an unquoted value: printable ASCII but for quotes and a backslash. */
const BARE = String.raw`[!#-&(-\[\]-_a-~]`
const QUOTE = String.raw`\\{0,3}["'\x60]`

const PROVIDER_KEYS = [
  String.raw`sk-(?=[\w.-]{0,200}\d)[\w.-]{15,200}\w`, // DeepSeek, Moonshot, DashScope, SiliconFlow, OpenAI
  String.raw`sk-[A-Za-z]{32,200}`,
  String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}`,
  String.raw`LTAI[A-Za-z0-9]{12,30}`, // Alibaba Cloud
  String.raw`AKID[A-Za-z0-9]{13,60}`, // Tencent Cloud
  String.raw`AKLT[\w-]{16,80}`, // Volcengine, Kingsoft Cloud
  String.raw`bce-v3/ALTAK-[\w/-]{20,120}`, // Baidu
  String.raw`[a-f0-9]{32}\.[A-Za-z0-9]{16}(?!\.?\w)`, // Zhipu
  String.raw`AIza[\w-]{35}`,
  String.raw`gh[pousr]_[A-Za-z0-9]{30,200}`,
  String.raw`eyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]{8,2000}`, // JWT
]

const PLACEHOLDER =
  /^(?:[$%<{[(*&!]{1,2}[\w{]{0,60}[}>\])%]|\$[A-Z_{(]|[<{[(]|[*x.•_-]+$|your[_ -]|(?:null|none|nil|undefined|true|false|string|number|boolean|str|required|optional|secret|token|password|bearer|basic)$)/i
const CODE =
  /^[!&*]?[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*!?[([<]|^[A-Za-z_$]+\d?(?:\??\.[A-Za-z_$][\w$]*)+!?$/
const PATH = /^(?:\.{0,2}\/|~\/|[A-Za-z]:[\\/]|https?:)/

const isPlaceholder = (value: string): boolean => PLACEHOLDER.test(value)

/** Unlike any word or identifier, so that it can be masked wherever it turns up. */
export const looksRandom = (value: string): boolean =>
  value.length >= 6 && /\d|[A-Za-z][!@#$%^&*+]/.test(value) && !CODE.test(value)

const SECRET_NAME = String.raw`(?:pass(?:word|wd|phrase|code)|(?<=[_.-])pass|pwd|secret|token|credentials?|(?:api|access|secret|private|app|auth|signing|encryption|master|account|license)[_-]?key(?:[_-]?id)?)`

function isAssignedSecret(value: string, { groups = {}, input, index }: RegExpExecArray): boolean {
  if (isPlaceholder(value) || PATH.test(value)) return false
  const { name = '', separator = '', quote } = groups
  const isPassword = /pass|pwd/i.test(name)
  if (!quote && CODE.test(value)) return false
  if (looksRandom(value)) return isPassword || value.length >= 8
  if (quote)
    return isPassword
      ? !/^[A-Z][a-z]* |[Pp]assword|\p{Script=Han}/u.test(value)
      : /^\S{16,}$/.test(value) && !/[_.:]/.test(value)
  // A bare word is a value in an env file, and in YAML when it ends its line; in code it is a variable or a type.
  if (/pass|secret|token|key/i.test(value) && !/^[a-z]+$/.test(value)) return false
  if (separator === '=' && name === name.toUpperCase()) return true
  const rest = input.slice(index + name.length + separator.length + value.length).slice(0, 2)
  return isPassword && /^[a-z\d-]+$/.test(value) && /^(?:$|\r?\n|\\n)/.test(rest) && separator !== ' = '
}

/** What prose says of a password, as opposed to what the password is. */
const DESCRIPTION =
  /(?:ed|ing|ly|ble|less|ive)$|^(?:wrong|right|correct|incorrect|invalid|valid|empty|blank|weak|strong|short|long|secure|insecure|safe|the|not|too|now|also|still|never|always|only|just|very|what|that|this|same|different|set|sent|kept|shown|hidden|lost|unknown|known|unique|present|mandatory|necessary|case|good|bad|fine|read|reset|for|and|with|from|your|their|over|null|plain\w*|bcrypt|argon2\w*|base64|sha-?\d+|md5|important|sensitive|enough|about|more|less|something|complex|simple|easy|hard|out|there|here|one)$/i

const isStatedPassword = (value: string): boolean =>
  !isPlaceholder(value) && !PATH.test(value) && !CODE.test(value) && !DESCRIPTION.test(value)

const mixesLettersAndDigits = (value: string, least: number): boolean =>
  value.length >= least && /\d/.test(value) && /[A-Za-z]/.test(value)

const STATED_VALUE = String.raw`[\s*]{0,3}["'\x60“「]?(?<secret>${BARE}{2,199}(?![.,;:)?*])${BARE})`

/** Whatever a rule matches has one of these in it. Most text has none, and is spared the rules. */
export const HINT =
  /pass(?!i[on]|ed|[ae]g|es)|pwd|pin code|secret|token|credential|bearer|authorization|cookie:|key(?:[-_]?id)?[\\"'`\s]{0,7}[:=：是为為]|(?:api|access)[ -]key|sig(?:nature)?=|密[码碼钥鑰]|秘钥|口令|令牌|:\/\/|mysql|sudo -S|redis-cli|login(?: is|:)|curl |-----B|\b(?:[\w-]{16}|sk-|eyJ|bce-)/i

export const SECRET_RULES: SecretRule[] = [
  rule(`${START}(?:${PROVIDER_KEYS.join('|')})`),
  // A key that was cut short has no END line.
  rule(
    String.raw`-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:\s|\\[rn]){1,20}(?:[A-Za-z0-9+/=]{16,4000}|[\w-]{4,12}: [\w,-]{1,80})){1,400}(?:(?:\s|\\[rn]|[A-Za-z0-9+/=]){0,40}-----END [A-Z ]{0,40}-----)?`,
  ),
  rule(String.raw`://[^\s:/@"']{0,100}:(?<secret>[^\s/"']{1,200})@(?=[\w[])`, '', (value) => !isPlaceholder(value)),
  rule(String.raw`://(?<secret>[\w-]{20,200})@(?=\w)`),
  rule(String.raw`[?&](?:key|sig|signature|x-amz-signature)=(?<secret>[\w%+/=.-]{16,500})`, 'i'),
  rule(
    String.raw`(?:\bBearer|authorization(?:${QUOTE})?: ?(?:${QUOTE})?(?:Basic|Token)?) ?(?<secret>[\w~+/.=-]{7,4000}[\w=])`,
    'i',
    (value) => !isPlaceholder(value) && !CODE.test(value) && /\d|=$|[a-z][A-Z]{2}/.test(value),
  ),
  rule(String.raw`\bcookie: ?(?<secret>[\w.-]{1,80}=[^\r\n"'\\]{8,4000})`, 'i'),
  rule(
    String.raw`(?<name>${SECRET_NAME})(?<separator>(?:${QUOTE})?[ \t]{0,3}(?::=|=>|[:=：])[ \t]{0,3})(?<quote>${QUOTE})(?<secret>[^\r\n"'\x60\\]{3,4000})${QUOTE}`,
    'i',
    isAssignedSecret,
  ),
  rule(
    String.raw`(?<name>${SECRET_NAME})(?<separator>[ \t]{0,3}[:=：][ \t]{0,3})(?<secret>(?![=>:])(?:(?![;,]|&\w{1,30}=)${BARE}){2,4000}(?![.,;)}\]&])${BARE})`,
    'i',
    isAssignedSecret,
  ),
  rule(
    String.raw`(?:--(?:password|token|api-key|secret)[ =]|\bmysql\w{0,5} [^\n]{0,80}? -p|\bsshpass -p ?|\bredis-cli [^\n]{0,80}?-a |\bcurl [^\n]{0,200}?(?:-u|--user) ["']?[\w.@-]{1,60}:)["']?(?<secret>(?!-)${BARE}{4,200})`,
    '',
    (value) => !isPlaceholder(value) && looksRandom(value),
  ),
  rule(String.raw`\becho \\?["']?(?<secret>[^\s"'\\$|]{1,200})\\?["']? ?\| ?sudo -S`),
  rule(
    String.raw`\b(?:password|passphrase|passcode|pin code)(?: (?:for|of|to|on)(?: [\w'.@-]{1,40}){1,5}?)? (?:is(?: now)?|was|(?:changed |set |reset )?to):? ${STATED_VALUE}`,
    'i',
    (value, match) =>
      isStatedPassword(value) &&
      (looksRandom(value) || (/^(?:["'`]|[.,!]?(?:\n|$)|[.,] )/.test(after(match)) && !/ to /.test(match[0]))),
  ),
  rule(
    String.raw`(?:密码|密碼|口令)(?:就?是|为|為|[改设設换換重置]{1,2}[成为為]了?)? ?[:：=]?${STATED_VALUE}`,
    '',
    (value, match) => isStatedPassword(value) && (looksRandom(value) || /[是为為成:：]/.test(match[0])),
  ),
  rule(
    String.raw`\bpassword ${STATED_VALUE}`,
    'i',
    (value) => isStatedPassword(value) && mixesLettersAndDigits(value, 6),
  ),
  rule(
    String.raw`(?:\b(?:(?:api|access|secret) key|token|secret)(?: is|:)? |(?:密钥|密鑰|秘钥|令牌|token|key|secret) ?[是为為：] ?)["'\x60“]?(?<secret>[\w+/=.-]{15,500}[\w=])`,
    'i',
    (value) => isStatedPassword(value) && mixesLettersAndDigits(value, 16),
  ),
  rule(
    String.raw`(?<!PUBLIC)_KEY ?[=:] ?["']?(?<secret>[\w+/=.-]{16,500})`,
    '',
    (value) => mixesLettersAndDigits(value, 16) && !CODE.test(value) && !PATH.test(value),
  ),
  rule(String.raw`<${SECRET_NAME}>(?<secret>[^<\s]{4,500})</`, 'i', (value) => !isPlaceholder(value)),
  rule(
    String.raw`(?:\b(?:login|credentials)(?: is| are|:)|账号密码[是为：]?) ?[\w.@-]{1,60} ?/ ?${STATED_VALUE}`,
    'i',
    looksRandom,
  ),
  // A password in Chinese is only told from a description by quotes, or by the digits that it ends in.
  rule(String.raw`(?:密码|密碼|口令)[是为為:：] ?[“「"](?<secret>[^”」"\n]{2,60})`),
  rule(
    String.raw`(?:密码|密碼|口令)[是为為:：] ?(?<secret>\p{Script=Han}{2,8}\d{3,20})(?![ 位个次天\p{Script=Han}])`,
    'u',
  ),
]

function after(match: RegExpExecArray): string {
  const end = match.index + match[0].length
  return match.input.slice(end, end + 2)
}
