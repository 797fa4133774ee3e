// The date expressions of both languages. Each rule turns its match into a period, leaning to the past.
import type { DateTime } from 'luxon'

export type Unit = 'day' | 'week' | 'month' | 'year'
export type Range = [from: DateTime, to: DateTime]
type Groups = (string | undefined)[]
type Rule = [pattern: RegExp, resolve: (groups: Groups, today: DateTime) => Range]

const MONTHS = 'january february march april may june july august september october november december'.split(' ')
const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ')
const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ')
const DIGITS = '零一二三四五六七八九'

export const MONTH = `(${MONTHS.join('|')}|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\\.?`
const COUNT = `(\\d{1,3}|an?|a couple of|a few|${NUMBERS.join('|')})`
const HAN_COUNT = '(\\d{1,3}|[一二两三四五六七八九十]{1,3}|几)'
const YEAR = '((?:19|20)\\d\\d)'
const DAY = '(\\d\\d?)(?:st|nd|rd|th)?'
const STEP = 'last|previous|this|next'
const UNIT = '(day|week|month|year)s?'
const HAN_STEP = '(上上|上|这|本|下)个?'
const HAN_NEAR_YEAR = '(去|前|今|明)年'
const HAN_YEAR = `(?:${YEAR} ?年|${HAN_NEAR_YEAR})? ?`
const HAN_WEEK = '(?:周|星期|礼拜)'
const HAN_UNIT = `个?(天|${HAN_WEEK}|月|年)`

/** Words that step from the present, starting at three steps back. */
const STEPS = [
  '大前',
  '上上 前',
  'last previous yesterday 上 昨 去',
  'this today tonight 这 本 今',
  'next tomorrow 下 明',
  '后',
]
const stepOf = (word = 'this'): number => STEPS.findIndex((words) => words.split(' ').includes(word)) - 3

function numberOf(word = ''): number {
  if (/^\d/.test(word)) return Number(word)
  const loose = { a: 1, an: 1, 'a couple of': 2, 两: 2, 'a few': 3, 几: 3 }[word]
  if (loose) return loose
  if (NUMBERS.includes(word)) return NUMBERS.indexOf(word)
  const [tens = '', ones] = word.split('十')
  return ones === undefined ? DIGITS.indexOf(tens) : 10 * (DIGITS.indexOf(tens) || 1) + DIGITS.indexOf(ones)
}

const WEEK = new RegExp(`week|${HAN_WEEK}`)

function unitOf(word = ''): Unit {
  if (WEEK.test(word)) return 'week'
  if (/month|月/.test(word)) return 'month'
  return /year|年/.test(word) ? 'year' : 'day'
}

const monthOf = (name = ''): number => MONTHS.findIndex((month) => month.startsWith(name)) + 1
const whole = (unit: Unit, within: DateTime): Range => [within.startOf(unit), within.startOf(unit).plus({ [unit]: 1 })]
const shifted = (unit: Unit, steps: number, today: DateTime): Range => whole(unit, today.plus({ [unit]: steps }))
const past = (unit: Unit, count: number, today: DateTime): Range => [
  today.minus({ [unit]: count }),
  today.plus({ day: 1 }),
]

/** People round: "two weeks ago" is a few days either side of that day. */
function ago(unit: Unit, count: number, today: DateTime): Range {
  const day = today.minus({ [unit]: count })
  const slack = { day: 0, week: 3, month: 15, year: 120 }[unit]
  return [day.minus({ day: slack }), day.plus({ day: slack + 1 })]
}

/** With no year, the latest such date that has begun. */
function calendar(today: DateTime, year: number | undefined, month: number, day?: number): Range {
  if (month < 1 || month > 12) return [today, today]
  const inYear = (value: number): DateTime => today.set({ year: value, month, day: 1 }).plus({ day: (day ?? 1) - 1 })
  const start = inYear(year ?? (inYear(today.year) > today ? today.year - 1 : today.year))
  return start.month === month ? whole(day ? 'day' : 'month', start) : [today, today]
}

/** With no week named, the latest such day. */
function weekday(today: DateTime, day: number, weeks: number | undefined): Range {
  const inThisWeek = today.startOf('week').plus({ day: day - 1 })
  return whole('day', inThisWeek.plus({ week: weeks ?? (inThisWeek > today ? -1 : 0) }))
}

function weekend(today: DateTime, weeks: number | undefined): Range {
  const [saturday] = weekday(today, 6, weeks)
  return [saturday, saturday.plus({ day: 2 })]
}

const optional = (digits?: string): number | undefined => (digits ? numberOf(digits) : undefined)
const hanYear = (today: DateTime, digits?: string, word?: string): number | undefined =>
  word ? today.year + stepOf(word) : optional(digits)

const english = (source: string): RegExp => new RegExp(`\\b(?:${source})\\b`, 'g')
const chinese = (source: string): RegExp => new RegExp(`(?<!\\d)(?:${source})`, 'g')

/** Longer expressions come first; a later rule does not match inside an earlier one's text. */
export const DATE_RULES: Rule[] = [
  [
    new RegExp(String.raw`(?<![\w./-])${YEAR}[-/](\d\d?)[-/](\d\d?)(?![\d/-])`, 'g'),
    ([year, month, day], today) => calendar(today, Number(year), Number(month), Number(day)),
  ],
  [
    english(`${MONTH} ${DAY}(?:,? ${YEAR})?`),
    ([month, day, year], today) => calendar(today, optional(year), monthOf(month), Number(day)),
  ],
  [
    english(`${DAY} (?:of )?${MONTH}(?:,? ${YEAR})?`),
    ([day, month, year], today) => calendar(today, optional(year), monthOf(month), Number(day)),
  ],
  [english(`${MONTH},? ${YEAR}`), ([month, year], today) => calendar(today, Number(year), monthOf(month))],
  [
    english(`(?:in|during|last|of|early|late|mid|since|until) ${MONTH}`),
    ([month], today) => calendar(today, undefined, monthOf(month)),
  ],
  [english(`(?:in|during) ${YEAR}`), ([year], today) => whole('year', today.set({ year: Number(year) }))],
  [english('(?:the )?day before yesterday'), (_, today) => shifted('day', -2, today)],
  [english('last night'), (_, today) => shifted('day', -1, today)],
  [english('this (?:morning|afternoon|evening)'), (_, today) => whole('day', today)],
  [english('(yesterday|today|tonight|tomorrow)'), ([word], today) => shifted('day', stepOf(word), today)],
  [english(`${COUNT} ${UNIT} (?:ago|back)`), ([count, unit], today) => ago(unitOf(unit), numberOf(count), today)],
  [
    english(`(?:past|the last|last(?= \\S+ \\w+s\\b)) (?:${COUNT} |(few) )?${UNIT}`),
    ([count, few, unit], today) => past(unitOf(unit), few ? numberOf('a few') : (optional(count) ?? 1), today),
  ],
  [
    english(`(?:(${STEP}) )?(${WEEKDAYS.join('|')})( (?:of )?last week)?`),
    ([word, name = '', ofLastWeek], today) => {
      const day = WEEKDAYS.indexOf(name) + 1
      if (ofLastWeek) return weekday(today, day, -1)
      if (stepOf(word) < 0) return weekday(today.minus({ day: 1 }), day, undefined)
      return weekday(today, day, word ? stepOf(word) : undefined)
    },
  ],
  [english(`(${STEP}|the) weekend`), ([word], today) => weekend(today, word === 'the' ? undefined : stepOf(word))],
  [english(`(${STEP}) (week|month|year)`), ([word, unit], today) => shifted(unitOf(unit), stepOf(word), today)],

  [
    chinese(`${HAN_YEAR}${HAN_COUNT} ?月份? ?(?:${HAN_COUNT} ?[日号])?`),
    ([digits, word, month, day], today) =>
      calendar(today, hanYear(today, digits, word), month === '几' ? 0 : numberOf(month), optional(day)),
  ],
  [chinese(`${YEAR} ?年`), ([year], today) => whole('year', today.set({ year: Number(year) }))],
  [chinese(`${HAN_COUNT} ?${HAN_UNIT}[以之]?前`), ([count, unit], today) => ago(unitOf(unit), numberOf(count), today)],
  [
    chinese(`(?:最近|过去|近|这|前(?=[几两])) ?${HAN_COUNT} ?${HAN_UNIT}`),
    ([count, unit], today) => past(unitOf(unit), numberOf(count), today),
  ],
  [chinese(`${HAN_STEP}周末`), ([word], today) => weekend(today, stepOf(word))],
  [
    chinese(`(?<!每)(?:${HAN_STEP})?${HAN_WEEK}([一二三四五六日天])`),
    ([word, day = ''], today) =>
      weekday(today, '日天'.includes(day) ? 7 : numberOf(day), word ? stepOf(word) : undefined),
  ],
  [
    chinese(`${HAN_STEP}月 ?${HAN_COUNT} ?[日号]`),
    ([word, day], today) => {
      const month = today.plus({ month: stepOf(word) })
      return calendar(today, month.year, month.month, numberOf(day))
    },
  ],
  [chinese(`${HAN_STEP}(${HAN_WEEK}|月)`), ([word, unit], today) => shifted(unitOf(unit), stepOf(word), today)],
  [
    chinese('(?<![之以目提然最])(大前|前|昨|今|明|后)天|(昨|今|明)[日晚早]'),
    ([word, short], today) => shifted('day', stepOf(word ?? short), today),
  ],
  [chinese(`(?<![之以目提过])${HAN_NEAR_YEAR}`), ([word], today) => shifted('year', stepOf(word), today)],
]
