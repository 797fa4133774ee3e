import { expect, test } from 'vitest'
import { usedMemory } from '../../support/history.js'

test.each([
  ['Thursday', 'Releases are cut on Thursday.', 'Thursday it is.'],
  ['yesterday', 'The report is called Yesterday at a Glance.', 'Yesterday at a Glance, noted.'],
  ['last week', 'Label that chart last week.', 'The chart is labelled last week.'],
  ['下周', '下周要交季度报告。', '好的，下周交季度报告。'],
  ['周五', '周五不许上线。', '明白，周五不上线。'],
])('a search for "%s" finds the messages that have those words', async (query, ...texts) => {
  const memory = await usedMemory()
  const ids = await memory.talk(texts, { daysAgo: 40 })
  // Whichever period the words name, it has more than a page of other messages.
  const busyDay = Array.from({ length: 24 }, (_, at) => `Ticket ${at} is closed.`)
  for (let daysAgo = 0; daysAgo < 15; daysAgo++) await memory.talk(busyDay, { daysAgo: daysAgo + 0.001 })
  expect((await memory.search(query)).map(({ id }) => id)).toEqual(expect.arrayContaining(ids))
})
