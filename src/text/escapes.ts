// Backslash escapes in code and JSON. `\tools` may be a tab and "ools" or a Windows folder, so both readings count.

/** The source of a pattern for one whose letter or digit could be taken for the start of a word, as in `\bName`. */
export const ESCAPE = String.raw`\\[\dabefnrtv]`
/** The same, for those among them that stand for white space. */
export const ESCAPED_SPACE = String.raw`\\[nrt]`

const AFTER_ESCAPE = new RegExp(String.raw`${ESCAPE}([^\s\\]{1,200})`, 'g')

/** The text, and then once more each word that follows an escape, without the escape's letter. */
export const inBothReadings = (text: string): string =>
  [text, ...Array.from(text.matchAll(AFTER_ESCAPE), ([, word]) => word)].join('\n')
