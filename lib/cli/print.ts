// Whatever is printed may quote a file or a message, and a terminal would obey the control characters in that.
import { NAME } from '../../src/model/product.ts'

/** Spelled as JSON spells them, so that JSON keeps its meaning. */
const harmless = (text: string): string =>
  text.replaceAll(/[^\P{Cc}\n\t]/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`)

export const print = (text: string): void => console.log(harmless(text.replaceAll('\r\n', '\n')))

/** `indent` is 0 for what a script may read as one line. */
export const printJson = (ok: boolean, fields: object, indent = 2): void =>
  print(JSON.stringify({ ok, ...fields }, null, indent))

export const warn = (text: string): void => console.error(`${NAME}: ${harmless(text)}`)
