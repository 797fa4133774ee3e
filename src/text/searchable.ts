import { type Entry, extrasOf } from '../model/entry.ts'
import { inBothReadings } from './escapes.ts'
import { bothEnds } from './fold.ts'

/** An entry's tags, its bans and at most `chars` of its text. */
export function searchableText({ source, text, note }: Pick<Entry, 'source' | 'text' | 'note'>, chars: number): string {
  const ends = bothEnds(text, chars)
  return [source === 'tool' ? inBothReadings(ends) : ends, ...extrasOf(note)].join('\n')
}
