import { Converter } from 'opencc-js/t2cn'
import type { Language } from '../model.ts'

const HAN_RUN = /\p{Script=Han}+/gu
const toSimplified = Converter({ from: 't', to: 'cn' })

/** Folds full width and traditional script. Case is kept, since it marks the parts of an identifier. */
export const foldScript = (text: string): string => text.normalize('NFKC').replace(HAN_RUN, (run) => toSimplified(run))

export const fold = (text: string): string => foldScript(text).toLowerCase()

/** Equal for texts that differ only in case, width, script, spacing and sentence punctuation. */
export const fingerprint = (text: string): string => fold(text).replace(/[\s,!?;:、。"'“”]+|\.(?!\d)/g, '')

/** Chinese prose is full of English identifiers, so a few Han characters outweigh many words. */
export function languageOf(text: string): Language {
  const han = text.match(HAN_RUN)?.join('').length ?? 0
  const words = text.match(/[a-z]+/gi)?.length ?? 0
  return han > 0 && han * 2 >= words ? 'zh' : 'en'
}

/** The start and the end of a long text, where a paste has its question and a log its command and verdict. */
export function bothEnds(text: string, chars: number): string {
  if (text.length <= chars) return text
  const half = Math.floor((chars - 1) / 2)
  return `${text.slice(0, half)}\n${text.slice(-half)}`.toWellFormed()
}
