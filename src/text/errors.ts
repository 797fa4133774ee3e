// What tells one error from another: the words of its telling lines, without those that change from run to run.
import { LIMITS } from '../limits.ts'
import { bothEnds } from './fold.ts'
import { withoutControlCodes } from './terminal.ts'

const LINE_CHARS = 300
const MOST_LINES = 12

/** A line that names an error, and then one that only reads like one. */
const ERROR_LINES = [
  /\b(?:\w*(?:Error|Exception)|error|ERROR|fatal|FATAL|panic)\b(?: ?\[?\w*\d\]?)? ?:|\bE(?!RROR)[A-Z_]{5,}\b|(?:错误|錯誤|异常)[:：]/,
  /^\s*--> |^npm (?:error|ERR!)|\b(?:error response|missing|unsupported|rejected|undefined(?=:)|already allocated|not (?:found|recognized|permitted)|no such|no module|denied|refused|cannot|can't|could not|couldn't|unable to|failed to|already in use|undefined reference)\b|找不到|无法|無法|拒绝|不是内部或外部/i,
]
/** Source code and stack frames are the same for many errors. */
const QUOTED_CODE = /^\s*(?:at |raise |except |File "|>? ?\d+ ?\||[✓✔√])|\bthrow (?:new |\w+;)/
/** A test that fails says the same whatever is wrong. */
const TEST_REPORT =
  /\bAssertion\w*Error\b|ERR_ASSERTION|\bexpect\(|\bassertion\b.*\bfailed|^\s*(?:(?:--- )?FAIL(?:ED)?\b|not ok|[×✗✕●])/
const CARETS = /^[\s|+]*[\^~]+\s*$/

const CHANGING = new RegExp(
  [
    String.raw`(?:(?:/private)?/(?:var/)?(?:tmp|folders)/|\b[a-z]:\\[^\s'"]*\\temp\\)[^\s'"]*`,
    String.raw`\b\d{4}-\d\d-\d\d(?:[t _]\d\d[:_]\d\d[\d:_.,]*z?)?|(?<![\d.])\d\d?:\d\d:\d\d[\d.,]*`,
    String.raw`\b\d[\d.]* ?(?:ms|s|seconds?)\b`,
    String.raw`\b(?:pid|process|thread|line|node)[ :=#]+\d+|\[\d+\]`,
    String.raw`\b0x[\da-f]{9,}|\b[\da-f]{8}-[\da-f-]{27}|\b[\da-f]{12,}\b`,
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

/** The first line says what kind of error it is, and the others tell it from more of that kind. */
export type Signature = [ErrorLine, ...ErrorLine[]]

function readLine(line: string): ErrorLine | undefined {
  const stable = line.slice(0, LINE_CHARS).replace(CHANGING, ' ')
  const found = [...stable.matchAll(/[\p{L}\p{N}](?:[\p{L}\p{N}_./\\@-]*[\p{L}\p{N}])?/gu)].map(
    ({ 0: word, index }) => ({
      word: word.toLowerCase(),
      isName: /[^a-zA-Z]|^[A-Z]{4,}$/.test(word) || /['"`‘“-]/.test(stable.charAt(index - 1)),
    }),
  )
  const telling = found.filter(({ word }) => !COMMONPLACE.test(word))
  if (telling.length === 0 || (found.length < 2 && !telling[0]!.isName)) return undefined
  return { words: found.map(({ word }) => word), names: telling.filter(({ isName }) => isName).map(({ word }) => word) }
}

const textOf = ({ words }: ErrorLine): string => words.join(' ')

/** Undefined for a failure that says nothing of its own, such as "1 test failed". It reads what the index holds. */
export function signatureOf(output: string): Signature | undefined {
  const all = bothEnds(withoutControlCodes(output), LIMITS.indexedToolChars)
    .split('\n')
    .map((line) => line.slice(0, LINE_CHARS))
  const own = all.filter(
    (line, at) => !QUOTED_CODE.test(line) && !TEST_REPORT.test(line) && !CARETS.test(all[at + 1] ?? ''),
  )
  const [named = [], others = []] = ERROR_LINES.map((pattern) =>
    own.filter((line) => pattern.test(line)).flatMap((line) => readLine(line) ?? []),
  )
  // Beside a failed test, a line that only reads like an error is usually that test's name.
  if (named.length === 0 && all.some((line) => TEST_REPORT.test(line))) return undefined
  const [first, ...rest] = new Map([...named, ...others].map((line) => [textOf(line), line])).values()
  return first && [first, ...rest.slice(0, MOST_LINES)]
}

export const nameOf = (signature: Signature): string => signature.map(textOf).join('\n')

/** One may have been cut shorter than the other. */
export function isSameError(one: Signature, other: Signature): boolean {
  const [own, theirs] = [new Set(one.map(textOf)), new Set(other.map(textOf))]
  return textOf(one[0]) === textOf(other[0]) && (own.isSubsetOf(theirs) || theirs.isSubsetOf(own))
}

/** A person pastes part of a line among words of their own. It must have all the names, and most of the rest. */
function hasLine(pasted: ErrorLine, { words, names }: ErrorLine): boolean {
  const has = (word: string): boolean => pasted.words.includes(word)
  const telling = words.filter((word) => !COMMONPLACE.test(word))
  return (
    names.every(has) &&
    telling.filter(has).length > (2 / 3) * telling.length &&
    words.filter(has).length >= words.length / 2
  )
}

/** Whether a paste has the error's first line, and no line that names something else. */
export const isPasteOf = (pasted: Signature, stored: Signature): boolean =>
  pasted.some((line) => hasLine(line, stored[0])) &&
  pasted.every(
    (line, at) =>
      (at > 0 && line.names.length === 0 && stored.length === 1) || stored.some((own) => hasLine(line, own)),
  )

/** For output whose exit code a pipe has hidden. */
export const tellsOfFailure = (output: string): boolean =>
  /\b[1-9]\d* (?:\w+ )?(?:failed|failing|failures?|errors?)\b|\bFAIL/.test(output.slice(-2000)) ||
  ERROR_LINES[0]!.test(output.slice(-2000))
