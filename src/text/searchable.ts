import type { Entry } from '../model.ts'
import { bothEnds } from './fold.ts'

/** An entry's tags and at most `chars` of its text. */
export const searchableText = ({ text, note }: Pick<Entry, 'text' | 'note'>, chars: number): string =>
  [bothEnds(text, chars), ...(note?.tags ?? [])].join('\n')
