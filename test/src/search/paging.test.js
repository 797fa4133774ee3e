import { describe, expect, test } from 'vitest'
import { addHistory, usedMemory } from '../../support/history.js'
import { scratchServer, WORKSPACE } from '../../support/memory.js'

const PADDING = ['', ' It is in the queue.', ' The customer wrote twice, and the bank has not answered yet.']

/** 150 hits of uneven strength, in two workspaces. */
async function addHits(memory, word) {
  const ids = []
  for (let at = 0; at < 75; at++) {
    const said = `${word} ${at + 100}.${PADDING[at % 3].repeat(at % 4)}${at % 5 ? '' : ` ${word}!`}`
    const place = { workspace: at % 3 ? WORKSPACE : '/work/other', daysAgo: 1 + ((at * 7) % 45) }
    ids.push(...(await memory.talk([said, `${word} ${at + 100}.${PADDING[(at + 1) % 3]}`], place)))
  }
  return ids.sort((a, b) => a.localeCompare(b))
}

const sortedIds = (hits) => hits.map(({ id }) => id).sort((a, b) => a.localeCompare(b))

describe.each([
  ['refund', 20, {}],
  ['退款', 7, {}],
  ['refund', 10, { prefer: WORKSPACE }],
  ['退款', 50, { prefer: '/work/other' }],
])('paging through "%s" by %i with %j gives each hit once', (word, limit, options) => {
  test('in the library', async () => {
    const memory = await usedMemory()
    const ids = await addHits(memory, word)
    const hits = []
    for (let offset = 0; offset < 200; offset += limit)
      hits.push(...(await memory.search(word, { ...options, limit, offset })))
    expect(sortedIds(hits)).toEqual(ids)
  })

  test('by cursor', async () => {
    const { api, memory } = await scratchServer()
    const ids = await addHits(await addHistory(memory), word)
    const hits = []
    for (let page = { cursor: '' }; page.cursor !== null; hits.push(...page.records))
      page = await api.get('/search', { q: word, ...options, limit, cursor: page.cursor })
    expect(sortedIds(hits)).toEqual(ids)
  })
})

test('a search says where it stops, and an exact match comes before a synonym', async () => {
  const { api, memory } = await scratchServer()
  await memory.talk(Array.from({ length: 260 }, (_, at) => `Parcel ${at} has left.`))
  const pages = await Promise.all([0, 150].map((cursor) => api.get('/search', { q: 'parcel', limit: 50, cursor })))
  expect(pages.map(({ isCut }) => isCut)).toEqual([false, true])

  await memory.addSynonyms({ words: ['rider', 'courier'] })
  await memory.talk(['After a long wait at the depot by the harbour, the rider came.'], { daysAgo: 90 })
  await memory.talk(['Courier, courier!'], { daysAgo: 0 })
  expect((await memory.search('rider')).map(({ text }) => text.includes('rider'))).toEqual([true, false])
})
