// What tells one error from another: the words of its telling lines, without those that change from run to run.
import { LIMITS } from '../model/limits.ts'
import { bothEnds } from './fold.ts'
import { withoutControlCodes } from './terminal.ts'

const LINE_CHARS = 300
const MOST = { lines: 12, details: 2 }

/** A line that names an error, and then one that only reads like one. */
const ERROR_LINES = [
  /\b(?:\w*(?:Error|Exception)|error|ERROR|fatal|FATAL|panic)\b(?: ?\[?\w*\d\]?)? ?:|\bE(?!RROR)[A-Z_]{5,}\b|(?:错误|錯誤|异常)[:：]|^\[ERROR\]|\bpanicked at\b|^(?:[a-z_]\w*\.)+[A-Z]\w+: |\.\w+Exception$/,
  /^\s*--> |^npm (?:error|ERR!)|\b(?:error response|missing|unsupported|rejected|undefined(?=:)|already allocated|not (?:found|recognized|permitted)|no (?:such|module|required|space)|denied|refused|cannot|can't|could not|couldn't|unable to|failed to|already in use|undefined reference)\b|找不到|未找到|权限不|无法|無法|拒绝|不是内部或外部/i,
]
const FRAME = /^\s*(?:at |File "|(?:- )?\S*[/\\]\S+(?: \+0x\w+)?$)/
/** Source code is the same for many errors, and a warning fails nothing. */
const BESIDE_THE_POINT = /^\s*(?:raise |except |>? ?\d+ ?\||[✓✔√])|\bthrow (?:new |\w+;)|^\W*(?:\w+ )?warn(?:ing)?\b/i
/** Not Jest's `●`, which a run that passes prints too. */
const FAILED_TEST = /^[ \t]*(?:(?:--- )?FAIL(?:ED)?\b|not ok|[×✗✕])/m
/** A test or a subprocess that fails says the same whatever is wrong. */
const BARE_FAILURE = new RegExp(
  String.raw`\bAssertion\w*Error\b|ERR_ASSERTION|\bexpect\(|\bassertion\b.*\bfailed|${FAILED_TEST.source}|^\s*●|\bexit code: \d+$|-exited-`,
)
const CARETS = /^[\s|+]*[\^~]+\s*$/
/** What pytest and BuildKit put before another program's lines. */
const PREFIX = /^(?:E {3,}|#\d+ [\d.]+ )/

const CHANGING = new RegExp(
  [
    String.raw`(?:(?<![\w.])(?:/private)?/(?:var/)?(?:tmp|folders)/|\b[a-z]:\\[^\s'"]*\\temp\\)[^\s'"]*`,
    String.raw`\b\d{4}[-/]\d\d[-/]\d\d(?:[t _]\d\d[:_]\d\d[\d:_.,]*z?)?|(?<![\d.])\d\d?:\d\d:\d\d[\d.,]*`,
    String.raw`\b\d[\d.]* ?(?:ms|s|seconds?)\b|\b\d+ (?:previous )?(?:errors?|warnings?)(?: emitted)?`,
    String.raw`\b(?:pid|process|thread|line|node|char)[ :=#]+\d+|\bposition [\d-]+|(?<=\bbyte )0x\w\w\b|\bthread ["']\S+|\[\d+(?:,\d+)?\]`,
    String.raw`\b0x[\da-f]{9,}|(?<=[=+])0x[\da-f]+|\b[\da-f]{8}-[\da-f-]{27}|\b[\da-f]{12,}\b`,
    String.raw`(?<=\.[a-z]{1,4})(?::\d+:\d+|\(\d+,\d+\))|(?<=\.(?:py|go|rb|java|[cm]?[jt]sx?)):\d+`,
  ].join('|'),
  'gi',
)

/** What any failure may say. */
const COMMONPLACE =
  /^(?:\d{1,2}|\w*(?:error|exception)s?|err|fatal|panic|fail\w*|tests?|suites?|pass\w*|exit\w*|code|status|command|script|process|build|lifecycle|elifecycle|npm|bash|sh|usr\/bin\/bash|assert\w*|expect\w*|received?|actual|values?|(?:strict|deep)ly|equal|true|false|null|undefined|not|no|found|cannot|could|to|be|of|in|on|with|is|an?|the|see|above|for|more|details|错误|测试失败|失败)$/

export interface ErrorLine {
  /** The words of the line, in lower case. */
  words: string[]
  /** Its names and figures: those of its words that are quoted, flags, in capitals or more than letters. */
  names: string[]
}

export interface Signature {
  /** The first says what kind of error it is, and the others tell it from more of that kind. */
  lines: [ErrorLine, ...ErrorLine[]]
  /** What directly follows the first: the symbol or field that it is about, or else where it was raised. */
  details: ErrorLine[]
}

function readLine(line: string): ErrorLine | undefined {
  const stable = line.replace(CHANGING, ' ')
  const found = [...stable.matchAll(/[\p{L}\p{N}](?:[\p{L}\p{N}_./\\@-]*[\p{L}\p{N}])?/gu)].map(
    ({ 0: word, index }) => ({
      word: word.toLowerCase(),
      isName: /[^a-zA-Z]|^[A-Z]{4,}$/.test(word) || /(?<!\w)['"`‘“-]$/.test(stable.slice(0, index).slice(-2)),
    }),
  )
  const telling = found.filter(({ word }) => !COMMONPLACE.test(word))
  if (telling.length === 0 || (found.length < 2 && !telling[0]!.isName)) return undefined
  return { words: found.map(({ word }) => word), names: telling.filter(({ isName }) => isName).map(({ word }) => word) }
}

const textOf = ({ words }: ErrorLine): string => words.join(' ')

/** A run of Chinese counts as a name, so only these tell one error from another. */
export const latinNamesOf = ({ names }: ErrorLine): string[] => names.filter((name) => /^\w/.test(name))

/** Such as a person's "I can't run it". */
export const isProse = (line: ErrorLine): boolean => latinNamesOf(line).length === 0

/** `after` are the lines that follow an error's first, without source code. */
function detailsOf(first: ErrorLine, after: string[]): ErrorLine[] {
  const end = after.findIndex((line) => line.trim() === '' || FRAME.test(line) || BARE_FAILURE.test(line))
  const details = after.slice(0, end < 0 ? undefined : end).slice(0, MOST.details)
  // A null pointer names nothing, so only its place tells one from another.
  const isNameless = first.names.every((name) => name.length < 4 || name.endsWith('exception'))
  return [...details, ...(isNameless ? after.filter((line) => FRAME.test(line)).slice(0, 1) : [])].flatMap(
    (line) => readLine(line.replaceAll(/\b\d+\b/g, '')) ?? [],
  )
}

/** Undefined for a failure that says nothing of its own, such as "1 test failed". It reads what the index holds. */
export function signatureOf(output: string): Signature | undefined {
  const all = bothEnds(withoutControlCodes(output), LIMITS.indexedToolChars)
    .split('\n')
    .map((line) => line.slice(0, LINE_CHARS).replace(PREFIX, '').trimEnd())
  const own = all.filter((line, at) => !BESIDE_THE_POINT.test(line) && !CARETS.test(all[at + 1] ?? ''))
  const [named = [], others = []] = ERROR_LINES.map((pattern) =>
    own.flatMap((text, at) => {
      const line = pattern.test(text) && !FRAME.test(text) && !BARE_FAILURE.test(text) && readLine(text)
      return line ? [{ line, at }] : []
    }),
  )
  // Beside a failed test, a line that only reads like an error is usually that test's name, unless it has an address.
  const mayBeTitles = named.length === 0 && all.some((line) => BARE_FAILURE.test(line))
  // A program names itself before its complaint, and a person who pastes that does not.
  others.sort((a, b) => +/\w: \S/.test(own[b.at]!) - +/\w: \S/.test(own[a.at]!))
  const found = [...named, ...others].filter(({ at }) => !mayBeTitles || /\d:\d/.test(own[at]!))
  const [first, ...rest] = new Map(found.map(({ line }) => [textOf(line), line])).values()
  if (!first) return undefined
  return { lines: [first, ...rest.slice(0, MOST.lines)], details: detailsOf(first, own.slice(found[0]!.at + 1)) }
}

export const nameOf = ({ lines, details }: Signature): string => [...lines, ...details].map(textOf).join('\n')

/** As far as both have details: one may have been cut short. */
const detailsAgree = (one: Signature, other: Signature): boolean =>
  one.details.slice(0, other.details.length).every((line, at) => textOf(line) === textOf(other.details[at]!))

export const isSameError = (one: Signature, other: Signature): boolean =>
  one.lines.map(textOf).join() === other.lines.map(textOf).join() && detailsAgree(one, other)

/** A person pastes part of a line among words of their own. It must have all the names, the end, and most of the rest. */
function hasLine(pasted: ErrorLine, { words, names }: ErrorLine): boolean {
  const has = (word: string): boolean => pasted.words.includes(word)
  const telling = words.filter((word) => !COMMONPLACE.test(word))
  return (
    [...names, words.at(-1)!].every(has) &&
    telling.filter(has).length > (2 / 3) * telling.length &&
    words.filter(has).length >= words.length / 2
  )
}

/** Whether a paste has the error's first line, and no line that names something else. */
export function isPasteOf(pasted: Signature, stored: Signature): boolean {
  const isOwnRemark = ({ words }: ErrorLine): boolean =>
    !stored.details.some((detail) => detail.words.some((word) => words.includes(word))) && words.length > 1
  return (
    pasted.lines.some((line) => hasLine(line, stored.lines[0])) &&
    pasted.lines.every((line) => isProse(line) || stored.lines.some((own) => hasLine(line, own))) &&
    detailsAgree({ ...pasted, details: pasted.details.filter((line) => !isOwnRemark(line)) }, stored)
  )
}

/** Whether a sentence has the names of the error's first line, and most of its words. */
export function isNamedIn(text: string, { lines: [first] }: Signature): boolean {
  const line = readLine(text)
  return !!line && hasLine(line, first)
}

/** For output whose exit code a pipe has hidden. */
export const tellsOfFailure = (output: string): boolean =>
  !!signatureOf(output) ||
  [/\b[1-9]\d* (?:\w+ )?(?:failed|failing|failures?|errors?)\b|\bFAIL/, FAILED_TEST, ERROR_LINES[0]!].some((sign) =>
    sign.test(output.slice(-2000)),
  )
