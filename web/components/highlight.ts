import type { ComponentChildren } from 'preact'
import { html } from '../html.ts'

/** The server matched by stem, so an English word is marked whatever its ending. */
function patternOf(word: string): string {
  if (/^[a-z]{3,}$/i.test(word)) return `${word.replace(/(?<=.{3})(?:ing|ed|ies|es|[esy])$/i, '')}[a-z]{0,4}(?![a-z])`
  return word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
}

export function highlight(text: string, words: string[]): ComponentChildren {
  if (words.length === 0) return text
  const pattern = new RegExp(
    `(${words
      .toSorted((a, b) => b.length - a.length)
      .map(patternOf)
      .join('|')})`,
    'i',
  )
  return text.split(pattern).map((part, at) => (at % 2 === 1 ? html`<mark>${part}</mark>` : part))
}
