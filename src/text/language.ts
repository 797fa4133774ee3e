import type { Language } from '../errors/message.ts'

/** Chinese prose is full of English identifiers, so a few Han characters outweigh many words. Japanese has them too. */
export function languageOf(text: string): Language {
  const han = text.match(/\p{Script=Han}/gu)?.length ?? 0
  const words = text.match(/[a-z]+/gi)?.length ?? 0
  const kana = text.match(/\p{Script=Hiragana}/gu)?.length ?? 0
  return han > 4 * kana && han * 2 >= words ? 'zh' : 'en'
}

/** The configured one, or else that of a sample. */
export const languageBy = (setting: Language | 'auto' | undefined, sample: () => string): Language =>
  setting === undefined || setting === 'auto' ? languageOf(sample()) : setting
