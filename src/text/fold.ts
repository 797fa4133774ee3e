import { Converter } from 'opencc-js/t2cn'

const HAN_RUN = /\p{Script=Han}{1,100}/gu
/** Made when it is first needed, since that takes a while. */
let toSimplified: ((text: string) => string) | undefined

/** By UTF-16 unit, filled as they are met. The rare characters that take two units are left as they are. */
const simplifiedUnits = new Uint16Array(0x10000)

/** A character at a time, so that a word folds the same way whatever is around it. */
function simplified(run: string): string {
  let result = run
  for (let at = 0; at < run.length; at++) {
    const unit = run.charCodeAt(at)
    if (simplifiedUnits[unit] === 0) {
      const simple = (toSimplified ??= Converter({ from: 't', to: 'cn' }))(run[at]!)
      simplifiedUnits[unit] = simple.length === 1 ? simple.charCodeAt(0) : unit
    }
    if (simplifiedUnits[unit] !== unit)
      result = result.replaceAll(run[at]!, String.fromCharCode(simplifiedUnits[unit]!))
  }
  return result
}

/** Folds full width, traditional script and the curly apostrophe. Case is kept, since it marks the parts of an identifier. */
export const foldScript = (text: string): string =>
  /[^\t-~]/.test(text) ? text.normalize('NFKC').replaceAll('’', "'").replace(HAN_RUN, simplified) : text

export const fold = (text: string): string => foldScript(text).toLowerCase()

const FLAG_WITH_CAPITAL = /(?<![\w-])-[a-z]*[A-Z]\w*/g

/** Equal for texts that differ only in case, width, script, spacing and sentence punctuation. But `-D` is not `-d`. */
export function fingerprint(text: string): string {
  const marked = text.replace(FLAG_WITH_CAPITAL, (flag) => flag.replace(/[A-Z]/g, '^$&'))
  return fold(marked).replace(/[\s,?;:、。"'“”]+|\.(?!\d)|!(?![=\w(])/g, '')
}

/** Equal for prompts that differ only in their numbers and ids. */
export const templateOf = (text: string): string =>
  fingerprint(fold(text.slice(0, 300)).replace(/[a-f\d-]*\d[a-f\d:.-]*/g, '0'))

/** The start and the end of a long text, where a paste has its question and a log its command and verdict. */
export function bothEnds(text: string, chars: number): string {
  if (text.length <= chars) return text
  const half = Math.floor((chars - 1) / 2)
  return `${text.slice(0, half)}\n${text.slice(-half)}`.toWellFormed()
}
