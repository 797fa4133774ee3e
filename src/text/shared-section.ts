// The one section of an AGENTS.md that sharing writes to.

const START = '<!-- dsh-memory-band:start -->'
const END = '<!-- dsh-memory-band:end -->'
const HEADING = '## Project memory'
const CONTEXT_LINES = 3

export interface Insertion {
  /** The whole file with it. */
  text: string
  before: string[]
  added: string[]
  after: string[]
}

/** On one line, and unable to open or close a comment. */
export const bulletOf = (text: string): string =>
  `- ${text
    .replaceAll(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replaceAll('<!--', '&lt;!--')
    .replaceAll('-->', '--&gt;')}`

/** Adds lines at the end of the section, or a section at the end of the file. Undefined if the section is broken. */
export function withBullets(file: string, bullets: string[]): Insertion | undefined {
  const newline = /\r?\n/.exec(file)?.[0] ?? '\n'
  const placeOf = (marker: string): number => file.search(new RegExp(`(?<=^\\uFEFF?)${marker}`, 'm'))
  const start = placeOf(START)
  const end = placeOf(END)
  const hasSection = start >= 0
  if (hasSection ? end < start : end >= 0) return undefined
  const head = hasSection ? file.slice(0, end) : file
  const tail = file.slice(head.length)
  const opening = head.trim() === '' ? [] : ['']
  const added = hasSection || bullets.length === 0 ? bullets : [...opening, START, HEADING, '', ...bullets, END]
  const unfinished = added.length > 0 && !/(?:^\uFEFF?|\n)$/.test(head) ? newline : ''
  return {
    text: head + unfinished + added.map((line) => line + newline).join('') + tail,
    before:
      head === ''
        ? []
        : head
            .replace(/\r?\n$/, '')
            .split(/\r?\n/)
            .slice(-CONTEXT_LINES),
    added,
    after:
      tail === ''
        ? []
        : tail
            .replace(/\r?\n$/, '')
            .split(/\r?\n/)
            .slice(0, CONTEXT_LINES),
  }
}
