const WIDE = /[\p{Script=Han}\u3000-\u30ff\uac00-\ud7af\uff00-\uffef]/u

/** 0.6 per CJK character and 0.25 per other, which is close to DeepSeek's tokeniser. Not rounded, so that it adds up. */
export function estimateTokens(text: string): number {
  if (!/[^\t-\u2e7f]/.test(text)) return 0.25 * text.length
  let wide = 0
  let narrow = 0
  for (const char of text) {
    const code = char.charCodeAt(0)
    if ((code >= 0x4e00 && code <= 0x9fa5) || (code >= 0x2e80 && WIDE.test(char))) wide++
    else narrow++
  }
  return (12 * wide + 5 * narrow) / 20
}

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
