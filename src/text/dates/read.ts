import { DateTime } from 'luxon'
import { type Entry, isUserMessageOrNote, type Span } from '../../model/entry.ts'
import type { Clock, Period } from '../../model/time.ts'
import { fold } from '../fold.ts'
import { overlaps } from '../sentences.ts'
import { DATE_RULES, MONTH } from './rules.ts'

const MOST_MENTIONS = 8

export interface DateMention extends Span {
  period: Period
}

/** The dates that a folded text mentions, in its order. */
export function readDates(folded: string, { now, timeZone }: Clock): DateMention[] {
  const mentions: DateMention[] = []
  let today: DateTime | undefined
  let tries = 0
  for (const [pattern, resolve] of DATE_RULES) {
    // Searching first spares the copy of the pattern that `matchAll` makes.
    if (folded.search(pattern) < 0) continue
    for (const match of folded.matchAll(pattern)) {
      const span = { start: match.index, end: match.index + match[0].length }
      if (mentions.some((mention) => overlaps(mention, span))) continue
      if (++tries > MOST_MENTIONS) break
      today ??= DateTime.fromMillis(now, { zone: timeZone }).startOf('day')
      const [from, to] = resolve(match.slice(1), today)
      if (from < to) mentions.push({ ...span, period: { from: from.toMillis(), to: to.toMillis() } })
    }
  }
  return mentions.sort((a, b) => a.start - b.start)
}

export function tellsWhen(text: string): boolean {
  const folded = fold(text)
  return DATE_RULES.some(([pattern]) => folded.search(pattern) >= 0)
}

const MONTH_ALONE = new RegExp(`^${MONTH}$`, 'i')

/** Such as "Friday" or "March", whose capital makes no name of it. */
export const isDateWord = (word: string): boolean => MONTH_ALONE.test(word) || tellsWhen(word.replace(/(?<=day)s$/, ''))

/** What a statement says of its own times. */
export interface StatedTimes {
  happened: Period | null
  holdsFrom: number | null
  holdsUntil: number | null
}

const READ_CHARS = 2000

/** Reads a statement's dates as of when it was said. */
export function statedTimes(text: string, said: Clock): StatedTimes {
  const folded = fold(text.slice(0, READ_CHARS))
  const times: StatedTimes = { happened: null, holdsFrom: null, holdsUntil: null }
  for (const { start, end, period } of readDates(folded, said)) {
    const lead = folded.slice(Math.max(0, start - 12), start + 6)
    const tail = folded.slice(end, end + 3)
    if (/\b(?:until|till|through) |截至|有效期[到至]/.test(lead) || /^ ?为止/.test(tail)) {
      times.holdsUntil ??= upcoming(period, said).to
    } else if (/\b(?:starting|as of|effective) /.test(lead) || /^ ?(?:起|开始)/.test(tail)) {
      times.holdsFrom ??= period.from
    } else {
      times.happened ??= period
    }
  }
  return times
}

/** In the machine's zone. */
export const statedTimesOf = (entry: Pick<Entry, 'source' | 'text' | 'time'>): StatedTimes =>
  statedTimes(isUserMessageOrNote(entry) ? entry.text : '', { now: entry.time, timeZone: 'system' })

/** An end lies ahead: "until Friday" is the coming one, though the rules lean to the past. */
function upcoming(period: Period, { now, timeZone }: Clock): Period {
  const end = DateTime.fromMillis(period.to, { zone: timeZone })
  const next = [end, end.plus({ week: 1 }), end.plus({ year: 1 })].find((time) => time.toMillis() > now) ?? end
  return { from: now, to: next.toMillis() }
}
