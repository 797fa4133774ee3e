import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { formatTime } from '../../../src/wording/format.ts'
import { readDates, statedTimes, tellsWhen } from '../../../src/text/dates/read.ts'
import { fold } from '../../../src/text/fold.ts'
import { keyWordsOf } from '../../../src/text/key-words.ts'
import { messyText, SEEDED } from '../../support/arbitrary.js'

// A Tuesday, and still Monday in UTC.
const clock = { now: Date.parse('2026-11-17T01:00+08:00'), timeZone: 'Asia/Shanghai' }
const day = (time) => formatTime(time, clock.timeZone).slice(2, 10)
const daysIn = (text) => readDates(fold(text), clock).map(({ period }) => `${day(period.from)} ${day(period.to - 1)}`)

test.each([
  [['昨天', '昨晚', 'yesterday', 'last night', 'on Monday', 'last Monday', '周一'], '26-11-16 26-11-16'],
  [['前天', 'the day before yesterday', 'two days ago', '2天前'], '26-11-15 26-11-15'],
  [
    ['三天前', '3 days ago', '上週六', '11月14号', '十一月十四日', 'Nov 14th', '14 November 2026', '2026-11-14'],
    '26-11-14 26-11-14',
  ],
  [['上周三', '上个星期三', 'Wednesday', 'last Wednesday', 'Wednesday last week'], '26-11-11 26-11-11'],
  [['上周', 'last week'], '26-11-09 26-11-15'],
  [['上周末', 'last weekend'], '26-11-14 26-11-15'],
  [['上个月', 'last month', '10月份'], '26-10-01 26-10-31'],
  [['in March', '三月', '今年3月'], '26-03-01 26-03-31'],
  [['in December', '去年十二月', 'December 2025'], '25-12-01 25-12-31'],
  [['去年', 'last year', 'in 2025'], '25-01-01 25-12-31'],
  [['最近三天', 'the past 3 days'], '26-11-14 26-11-17'],
  [['两周前', 'two weeks ago'], '26-10-31 26-11-06'],
])('%j', (texts, expected) => {
  for (const text of texts) expect([text, ...daysIn(text)]).toEqual([text, expected])
})

test.each([
  '有一点问题',
  'the sun is out',
  'retry 1/2',
  'it may fail',
  'march on',
  '之前天气不好',
  '2026-02-30',
  '13月',
  '每周三',
])('"%s" has no date', (text) => expect(daysIn(text)).toEqual([]))

test('a day is 25 hours when the clocks go back', () => {
  const [{ period }] = readDates('yesterday', {
    now: Date.parse('2026-11-02T12:00-05:00'),
    timeZone: 'America/New_York',
  })
  expect(period.to - period.from).toBe(25 * 3_600_000)
})

test('a statement tells when it happened, and from and until when it holds', () => {
  const { happened, holdsFrom, holdsUntil } = statedTimes(
    'We agreed yesterday: no deploys starting tomorrow, until Friday.',
    clock,
  )
  expect([happened.from, holdsFrom, holdsUntil - 1].map(day)).toEqual(['26-11-16', '26-11-18', '26-11-20'])
})

test('any text gives only real periods', () => {
  return fc.assert(
    fc.property(messyText, (text) => readDates(fold(text), clock).every(({ period }) => period.from < period.to)),
    SEEDED,
  )
})

test('a text tells when if a date can be read in it', () => {
  expect(['last weekend', '去年三月', 'port 2049', 'marked 3 rows'].map(tellsWhen)).toEqual([true, true, false, false])
})

test('a month or a day is no name, but a name may begin like one', () => {
  const names = keyWordsOf('We meet Marcus on Friday, in March').filter(({ kind }) => kind === 'name')
  expect(names.map(({ text }) => text)).toEqual(['Marcus'])
})
