// What a value looks like, whatever stands beside it.

const PLACEHOLDER =
  /^(?:[$%<{[(*&!]{1,2}[\w{]{0,60}[}>\])%]|\$[A-Z_{(]|\$env:|!!?[(a-z]+[.(]|\$[a-z_]+$|[<{[(]|[*x.•_-]+$|.{0,12}(?:\.\.\.|\*\*\*|xxxx)|(?:\w+[_-])?your[_ -]?|(?:null|none|nil|undefined|true|false|yes|no|on|off|(?:en|dis)abled|string|number|boolean|str|required|optional|secret|token|password|bearer|basic)$)/i
const CODE =
  /^[!&*]?[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*!?[([<]|^[A-Za-z_$]+\d?(?:\??\.[A-Za-z_$][\w$]*)+!?$/
const PATH =
  /^(?:\.{0,2}\/|~\/|[A-Za-z]:[\\/]|https?:)|^[\w./-]+\.(?:json|ya?ml|pem|key|txt|env|[jt]sx?|py|md|p12|jks|log)$/

/** It changes case more often than a name in camel case does. */
const RANDOM_CASE = /(?:[a-z][A-Z]{1,3}[a-z]?){4}/

export const isPlaceholder = (value: string): boolean => PLACEHOLDER.test(value)
export const isCode = (value: string): boolean => CODE.test(value) && !/^[A-Z][a-z.A-Z]+\d{2,}$/.test(value)

/** Stands for a secret, or says where one is. */
export const isReference = (value: string): boolean => isPlaceholder(value) || PATH.test(value)

/** Has more than the letters of a word. */
export const looksRandom = (value: string): boolean =>
  value.length >= 6 && (/\d|[A-Za-z][!@#%^&*+]+[A-Za-z]/.test(value) || RANDOM_CASE.test(value)) && !isCode(value)

export const mixesLettersAndDigits = (value: string, least: number): boolean =>
  value.length >= least && /\d/.test(value) && /[A-Za-z]/.test(value)

/**
 * For a value that a person chose: it could be a word, a number or the name of a resource, as `development`, `5432` and
 * `postgres-auth-v2` are. Any letters pass for a word, in any language.
 */
export function isOrdinary(value: string): boolean {
  const parts = value.split(/[-_./:@ ]/)
  const isPlain = (part: string): boolean =>
    /^(?:\p{L}*\d{0,2}|\d+|\w{2,3}|(?![a-f\d]+$)[a-z]{0,6}\d{1,4}[a-z]{1,8}\d?)$/u.test(part) && !RANDOM_CASE.test(part)
  // A name keeps to one case.
  const isMixed = [/^[A-Z]{4,}$/, /^[a-z]{3,}$/, /^\d{4,}$/].every((shape) => parts.some((part) => shape.test(part)))
  return value.length < 6 || (parts.every(isPlain) && !isMixed)
}

const LONGEST = { word: 16, ofTwo: 14, number: 8, unit: 5 }

/** As `json`, `gl`, `HTTP` or `renderer` are, and a run of random letters seldom is. */
const isWordLike = (word: string): boolean =>
  word.length <= LONGEST.word && (word.length <= 4 || !/[^aeiouy]{6}|^[^aeiouy]+$/i.test(word))

function isPartOfName(part: string): boolean {
  // Such as `70b`, `8x22b`, `x86` and `20241022`.
  if (/^[a-z\d]*$/.test(part) && part.length <= LONGEST.unit) return true
  // Such as `utf8decode`.
  if (/^[a-z]{3,}\d\d?[a-z]{4,}$/.test(part)) return part.split(/\d+/).every(isWordLike)
  const [, letters, digits = ''] = /^([A-Za-z]*)(\d*)[a-z]?$/.exec(part) ?? []
  if (letters === undefined || digits.length > LONGEST.number) return false
  const words = letters.split(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/)
  return words.every(isWordLike) && (words.length === 1 || letters.length / words.length >= 4)
}

/**
 * For what follows a provider's prefix: it is the name of a package, a model or a function. A machine's key may be all
 * letters too, so here a word must be one that can be pronounced.
 */
export function readsAsWords(value: string): boolean {
  const parts = value.split(/[-_.]/)
  const hasWord = parts.some((part) => /[g-z]/i.test(part) && /[a-z]{3}/i.test(part))
  // One long run may read like a word by chance.
  const isBrokenUp = parts.length > 2 || (parts.length === 2 && parts.every(({ length }) => length <= LONGEST.ofTwo))
  return hasWord && isBrokenUp && parts.every(isPartOfName)
}

/** What prose says of a password, as opposed to what the password is. */
export const DESCRIPTION =
  /(?:ed|ing|ly|ble|less|ive)$|^(?:wrong|right|correct|incorrect|invalid|valid|empty|blank|weak|strong|short|long|secure|insecure|safe|public|private|the|not|too|now|also|still|never|always|only|just|very|what|that|this|same|different|set|sent|kept|shown|hidden|lost|unknown|known|unique|present|mandatory|necessary|case|good|bad|fine|read|reset|for|and|with|from|your|their|over|null|plain\w*|bcrypt|argon2\w*|base64|sha-?\d+|md5|important|sensitive|enough|about|more|less|something|complex|simple|easy|hard|out|there|here|one)$/i

/** For a place that surely holds a password: only what is plainly none is spared. */
export const mayBePassword = (value: string): boolean =>
  !isReference(value) && !isCode(value) && (looksRandom(value) || !DESCRIPTION.test(value))

/** For a place that often holds something else. */
export const looksLikePassword = (value: string): boolean =>
  !isReference(value) && looksRandom(value) && /[A-Za-z]/.test(value) && !/^\d[\d:.]*\/(?:tcp|udp)$/.test(value)

export const isUnlikeAnyName = (value: string): boolean => looksLikePassword(value) && !isOrdinary(value)

export const looksLikeKey = (value: string): boolean => isUnlikeAnyName(value) && mixesLettersAndDigits(value, 16)
