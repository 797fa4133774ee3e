const WIDE = /[\p{Script=Han}\u3000-\u30ff\uac00-\ud7af\uff00-\uffef]/u

/** In whole parts, of a token, of a CJK character and of any other. It is close to DeepSeek's tokeniser. */
export const COST = { token: 20, wide: 12, narrow: 5 }
/** At most. */
export const CHARS_PER_TOKEN = COST.token / COST.narrow

/** Not rounded, so that it adds up. */
export function estimateTokens(text: string): number {
  if (!/[^\t-\u2e7f]/.test(text)) return text.length / CHARS_PER_TOKEN
  let wide = 0
  let narrow = 0
  for (const char of text) {
    const code = char.charCodeAt(0)
    if ((code >= 0x4e00 && code <= 0x9fa5) || (code >= 0x2e80 && WIDE.test(char))) wide++
    else narrow++
  }
  return (COST.wide * wide + COST.narrow * narrow) / COST.token
}

export const countTokens = (text: string): number => Math.ceil(estimateTokens(text))

/** The longest start of `text` that fits in `tokens`. */
export function takeTokens(text: string, tokens: number): string {
  let end = 0
  for (const char of text) {
    tokens -= estimateTokens(char)
    if (tokens < 0) break
    end += char.length
  }
  return text.slice(0, end)
}
