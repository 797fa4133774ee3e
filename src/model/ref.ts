// A ref is the short name of an entry or a line, which is printed in brackets.

/** Crockford's base 32, which has no letters that look like digits. */
export const REF_ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz'
export const REF_CHARS = 10

/** As part of a pattern. */
export const REF = `[${REF_ALPHABET}]{${REF_CHARS}}`

/** As parts of a pattern: a day and a time as they are printed, and what follows the ref that opens one of our lines. */
export const DAY = String.raw`\d{4}-\d\d-\d\d`
export const DAY_AND_TIME = String.raw`${DAY} \d\d:\d\d`
export const AFTER_REF = String.raw`(?:${DAY_AND_TIME}|${DAY}|\([^)\n]{0,300}\))`

const REF_ALONE = new RegExp(`^${REF}$`)

export const isRef = (name: string): boolean => REF_ALONE.test(name)

/** As it is stored, from how a person or a model may give it. */
export const bareRef = (name: string): string =>
  name
    .trim()
    .replace(/^\[|\]$/g, '')
    .toLowerCase()
