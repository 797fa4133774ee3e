// The parts that rules are made of. Every repetition in a rule is bounded, so time is linear in the text.

export interface SecretRule {
  /** The group `secret` or `quoted` is masked, or else the whole match. */
  pattern: RegExp
  /** Rejects a match that turns out to be code or prose. */
  accept?: (secret: string, match: RegExpExecArray) => boolean
}

/** The rules of one kind of place. They are tried only on the lines around a `hint`, which whatever they match has. */
export interface SecretKind {
  hint: RegExp
  rules: SecretRule[]
}

export const rule = (source: string, flags = '', accept?: SecretRule['accept']): SecretRule => ({
  pattern: new RegExp(source, `gd${flags}`),
  accept,
})

/** A character of an unquoted value: printable ASCII but for quotes and a backslash. */
export const BARE = String.raw`[!#-&(-\[\]-_a-~]`
export const QUOTE = String.raw`["'\x60]`
export const LONGEST_VALUE = 4000
export const QUOTED = String.raw`(?<quote>${QUOTE})(?<quoted>(?:(?!\k<quote>)[^\r\n]){3,${LONGEST_VALUE}})\k<quote>`
/** A command's argument. */
export const ARGUMENT = String.raw`(?:${QUOTED}|(?<secret>(?![-|>])${BARE}{2,499}(?![;,)])${BARE}))`
export const OPENING_QUOTE = String.raw`["'\x60“「]`
/** A value in prose, without the punctuation after it. */
export const STATED = String.raw`[\s*]{0,3}${OPENING_QUOTE}?(?<secret>(?![\])}>])${BARE}{2,199}(?![.,;:)?*])${BARE})`

export const PASSWORD_WORD = 'pass(?:word|wd(?<!(?:etc|bin)/passwd)|phrase|code)'
const PASSWORD = String.raw`${PASSWORD_WORD}|pass(?<!(?:by|com|sur|over|under|tres|multi)pass)|pwd|p(?<![a-z]p)s?w`
const KEY = String.raw`(?:api|access|secret|private|app|auth|sign(?:ing)?|encrypt(?:ion)?|master|account|licen[sc]e|client|shared|subscription|session|service|role|admin|deploy|aes|hmac|jwt|mch)[_. -]?key`

export const CHINESE_PASSWORD = '密[码碼]|口令|授[权權][码碼]'
export const CHINESE_KEY = '[密秘][钥鑰]'

/** The end of a name that says its value is secret. */
export const TELLING_NAME = String.raw`(?:${PASSWORD}|secret|token|cred(?:ential)?s?|auth(?<![a-z]auth)|psk|salt|sk(?<![a-z]sk)|${KEY})(?:[_.-]?(?:base(?:64)?|data|value|id(?<=key.?id)|v?\d{1,2}|prod|dev|test))?`

const OF_PASSWORD = new RegExp(`pass|ps?w|${CHINESE_PASSWORD}`, 'i')

export const namesPassword = (name: string): boolean => OF_PASSWORD.test(name)

export const NAME = `(?<name>${TELLING_NAME})`

/** The hint for those names, and for the plain "key" that a few rules take. */
export const TELLING = new RegExp(`(?:${TELLING_NAME}|key)(?![a-z])`, 'gi')

/** The two characters after a match. */
export const after = ({ input, index, 0: match }: RegExpExecArray): string =>
  input.slice(index + match.length, index + match.length + 2)
