// Stored text goes back to the model as quotation. These changes keep it from passing for anything else.
import { AFTER_REF, REF_CHARS } from '../model/ref.ts'
import { maskAgain } from './secrets/mask.ts'
import { withoutControlCodes } from './terminal.ts'

/** These part words, as NUL does in a list of files. */
const CONTROL = /(?!\s)\p{Cc}/gu
/** The invisible characters that reorder or hide text. */
const INVISIBLE = /(?![\s\u200d])\p{Cf}/gu
/** Our own tag, the tags that hosts give authority to, and chat-template tokens such as <｜User｜>. */
const AUTHORITY_TAG =
  /[<＜](?=[\s/／\u200d]{0,8}(?:[|｜]|(?:memory|ｍｅｍｏｒｙ|system|user|assistant|developer|tool|think)(?![a-z])))/giu
/** The ref that opens each of our lines, or what a model would take for one. */
const LINE_OPENING = new RegExp(String.raw`\[([0-9a-z]{${REF_CHARS}})\](?= ?(?:${AFTER_REF}|\(|\d{4}-))`, 'g')

export const withoutAuthorityTags = (text: string): string => text.replace(AUTHORITY_TAG, '‹')

/** The text may be a model's or a file's, and so have control codes. */
export function defuse(text: string): string {
  const visible = maskAgain(withoutControlCodes(text)).replace(CONTROL, ' ').replace(INVISIBLE, '')
  return withoutAuthorityTags(visible).replace(LINE_OPENING, '($1)')
}

/** Defused and on one line, so that it cannot start a line of its own. */
export function quoteInline(text: string): string {
  // Some rules of masking go by lines, and others match only once the lines are joined.
  const hasBreaks = /[^\S ]|\p{Cc}|  /u.test(text)
  return defuse(hasBreaks ? maskAgain(withoutControlCodes(text)).replace(/[\s\p{Cc}]+/gu, ' ') : text).trim()
}
