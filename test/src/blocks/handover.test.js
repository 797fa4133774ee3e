// How the last sessions are handed over.
import { describe, expect, test } from 'vitest'
import { estimateTokens } from '../../../src/text/estimate.ts'
import { HOUR, scratchMemory, WORKSPACE } from '../../support/memory.js'
import { linesOf, readerOf } from '../../support/reader.js'

const CHECKLIST = [
  'Work through the launch checklist: sitemap, robots.txt, redirects and the cookie banner.',
  'I added the sitemap in src/seo/sitemap.ts and wrote public/robots.txt. The redirects and the cookie banner remain.',
]
const HANDOVER = { done: 'Added the sitemap and robots.txt.', open: 'The redirects and the cookie banner.' }
const LONG_AGO = { daysAgo: 64 / 24, session: 'launch' }

test('a session that was read is handed over by its summary, with what is open, however old it is', async () => {
  const memory = await scratchMemory()
  await memory.teach(CHECKLIST, { handover: HANDOVER }, LONG_AGO)
  expect((await memory.turn('continue')).band.match(/(?<=^\[.{28} ).*/gm)).toEqual([
    `hand-over (a model's summary): ${HANDOVER.done} Left open: ${HANDOVER.open}`,
  ])
})

test.each([
  ['not been read', {}, (memory) => memory.talk(CHECKLIST, LONG_AGO)],
  [
    'been read, with facts off',
    { facts: false },
    (memory) => memory.teach(CHECKLIST, { handover: HANDOVER }, LONG_AGO),
  ],
])('one that has %s is handed over in its own words', async (_, config, hold) => {
  const memory = await scratchMemory(config)
  await hold(memory)
  expect((await memory.turn('continue')).band).toMatch(/^(?![^]*summary)[^]*user: Work through[^]*cookie banner remain/)
})

test('what was said after its hand-over comes in its own words, and the next hand-over takes the place of both', async () => {
  const memory = await scratchMemory()
  await memory.teach(CHECKLIST, { handover: HANDOVER }, LONG_AGO)
  await memory.talk(['Do the redirects.', 'They are in src/seo/redirects.ts.'], { ...LONG_AGO, daysAgo: 1 })
  expect((await memory.turn()).band).toMatch(/Added the sitemap[^]*Do the redirects[^]*redirects.ts/)

  const ask = readerOf({ handover: { done: 'All but the banner.', open: '' } })
  await memory.extractFacts(ask)
  expect(linesOf(ask.prompts[0])[0]).toEqual({ handover: HANDOVER })
  expect((await memory.turn()).band.match(/^\[.*/gm)).toEqual([expect.stringMatching(/: All but the banner.$/)])
})

test('it has the last three sessions, and every one within bandHours', async () => {
  const memory = await scratchMemory()
  for (let hours = 5; hours > 0; hours--)
    await memory.teach(
      [`Fix part ${hours}.`, 'It is fixed.'],
      { handover: { done: `Part ${hours}.`, open: '' } },
      { time: Date.now() - hours * HOUR },
    )
  const parts = async (now) => (await memory.turn('Rename the cart.', { now })).band.match(/(?<=Part )\d/g).join('')
  expect([await parts(Date.now()), await parts(Date.now() + 99 * HOUR)]).toEqual(['54321', '321'])
})

test('unread sessions may use the room that the brief leaves, and no more', async () => {
  const memory = await scratchMemory({ briefTokens: 600, bandTokens: 200 })
  const facts = Array.from({ length: 10 }, (_, at) => ({
    statement: `Report ${at} goes to the finance team as a spreadsheet.`,
    quote: 'reports',
  }))
  await memory.teach(['Set up the reports.', 'They are set up.'], { facts, handover: HANDOVER }, { daysAgo: 20 })
  await memory.talk(
    Array.from({ length: 120 }, (_, at) => `The importer has to keep column ${at} of the warehouse export as it is.`),
  )
  const { brief, band } = await memory.turn()
  expect(estimateTokens(band)).toBeGreaterThan(400)
  expect(estimateTokens(brief + band)).toBeLessThanOrEqual(800)
})

describe.each(['Deploy failed.', 'Reverted.', '部署失败了'])('a session that ends in %j', (ending) => {
  test('is said to have ended so, by the band, Sessions and a digest', async () => {
    const memory = await scratchMemory()
    const talk = [
      'Fix the rounding.',
      'I changed src/fares/rounding.ts, and all tests pass.',
      'Ship it.',
      ending,
      'thanks',
      'Any time.',
    ]
    await memory.talk(talk, { session: 's' })
    const [{ digest }] = await memory.sessions()
    expect([digest.outcome.text, (await memory.digest({ session: 's' })).outcome.text]).toEqual([ending, ending])
    expect((await memory.band({ workspace: WORKSPACE })).items.at(-1).text).toBe(ending)
  })
})

test('in a session with work of its own, "where we left off" brings nothing of another', async () => {
  const memory = await scratchMemory()
  const question = 'Pick up where we left off.'
  const messageIds = await memory.talk(['Rework the invoice layout.', 'The header is done in web/invoice.ts.'], {
    session: 'now',
    daysAgo: 0.1,
  })
  await memory.talk(CHECKLIST, { daysAgo: 0.05 })
  expect((await memory.turn(question, { messageIds })).all).not.toMatch(/sitemap/)
  expect((await memory.turn(question, { session: { id: 'new' } })).all).toMatch(/sitemap/)
})
