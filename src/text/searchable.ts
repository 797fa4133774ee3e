import { type Entry, extrasOf } from '../model/entry.ts'
import { bothEnds } from './fold.ts'

/** An entry's tags, its bans and at most `chars` of its text. */
export const searchableText = ({ text, note }: Pick<Entry, 'text' | 'note'>, chars: number): string =>
  [bothEnds(text, chars), ...extrasOf(note)].join('\n')
