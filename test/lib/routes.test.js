import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { describe, expect, test } from 'vitest'
import { LIMITS } from '../../src/model/limits.ts'
import { scratchServer, WORKSPACE } from '../support/memory.js'

test('a note can be added, listed, found, read, previewed and forgotten', async () => {
  const { api } = await scratchServer()
  const { record } = await api.post('/add', {
    content: 'The printer is named Gutenberg.',
    tags: ['office'],
    importance: 90,
  })
  expect(record).toMatchObject({ workspace: null, note: { author: 'user', importance: 90 } })

  expect(await api.get('/health')).toMatchObject({ ok: true, name: 'dsh-memory-band', status: 'ok', records: 1 })
  expect(await api.get('/stats')).toMatchObject({ records: 1, bySource: { note: 1 }, newestAt: record.at })
  expect((await api.get('/recent')).records).toMatchObject([
    { id: record.id, ref: record.ref, at: record.at, source: 'note' },
  ])
  expect((await api.get('/search', { q: 'office' })).records).toHaveLength(1)
  expect(await api.get('/read', { ref: record.ref, offset: 4, length: 7 })).toMatchObject({
    record: { text: 'printer' },
    nextOffset: 11,
  })

  const { revision } = await api.get('/health')
  const { block, chars, items } = await api.get('/block', {
    q: 'What is the printer named?',
    workspace: WORKSPACE,
    max: 300,
  })
  expect([block.includes('Gutenberg'), chars, items.length]).toEqual([true, block.length, 1])
  expect((await api.get('/health')).revision).toBe(revision)

  expect(await api.post('/forget', { id: record.ref })).toMatchObject({ ok: true, erased: 1 })
  expect(await api.post('/forget', { id: record.ref })).toMatchObject({ ok: false, http: 404 })
})

test('search and the timeline are paged by cursor, and a last date is included', async () => {
  const { api, memory } = await scratchServer()
  await memory.talk(
    Array.from({ length: 7 }, (_, at) => `ticket ${at}`),
    { time: new Date(2026, 2, 5, 23).getTime() },
  )
  for (const path of ['/recent', '/search']) {
    const seen = []
    for (let page = { cursor: '' }; page.cursor !== null; seen.push(...page.records.map(({ id }) => id))) {
      page = await api.get(path, { q: 'ticket', limit: 3, cursor: page.cursor, from: '2026-03-05', to: '2026-03-05' })
    }
    expect([seen.length, new Set(seen).size]).toEqual([7, 7])
  }
})

test('bad input gets a 4xx that names the field, and changes nothing', async () => {
  const { api } = await scratchServer()
  const { revision } = await api.get('/health')
  const attempts = [
    ['text', api.post('/add', {})],
    ['text', api.post('/add', { text: '  ' })],
    ['text', api.post('/add', { text: 'x'.repeat(LIMITS.noteChars + 1) })],
    ['importance', api.post('/add', { text: 'x', importance: 'high' })],
    ['tags', api.post('/add', { text: 'x', tags: 'a,b' })],
    ['body', api.post('/add', '{')],
    ['object', api.post('/add', 'null')],
    ['id', api.post('/forget', {})],
    ['from', api.post('/forget', { from: 'last spring' })],
    ['limit', api.get('/recent', { limit: LIMITS.pageSize + 1 })],
    ['limit', api.get('/search', { q: 'x', limit: 'ten' })],
    ['cursor', api.get('/recent', { cursor: 'x' })],
    ['q', api.get('/search')],
    ['q', api.get('/block', { q: 'x'.repeat(LIMITS.queryChars + 1) })],
    ['max', api.get('/block', { max: -1 })],
    ['ref', api.get('/read')],
  ]
  for (const [field, reply] of attempts)
    expect(await reply).toMatchObject({ ok: false, http: 400, error: expect.stringContaining(field) })
  expect((await api.post('/add', { text: 'x'.repeat(LIMITS.requestBytes) })).http).toBe(413)
  expect([(await api.get('/add')).http, (await api.get('/nowhere')).http]).toEqual([405, 404])
  expect((await api.get('/health')).revision).toBe(revision)
})

describe('the guard', () => {
  /** Unlike fetch, this sends any header as it is given. */
  async function raw(url, path, { body, ...options }) {
    const response = await new Promise((resolve, reject) =>
      request(new URL(path, url), { agent: false, ...options }, resolve)
        .on('error', reject)
        .end(body),
    )
    return { status: response.statusCode, headers: response.headers, text: await text(response) }
  }
  const bearer = (url) => ({ authorization: `Bearer ${new URL(url).searchParams.get('token')}` })

  test('the stand-alone server needs the token, which an address turns into a cookie', async () => {
    const { url } = await scratchServer()
    for (const path of ['recent', './', 'recent?token=wrong']) expect((await raw(url, path, {})).status).toBe(401)
    for (const address of [url, url.replace('/?', '?')]) {
      const page = await raw(address, '', {})
      expect([page.status, page.text]).toEqual([200, expect.stringContaining('<title>')])
      expect(page.headers['set-cookie'][0]).toMatch(/HttpOnly; SameSite=Strict/)
      expect(
        (await raw(url, 'recent', { headers: { cookie: page.headers['set-cookie'][0].split(';')[0] } })).status,
      ).toBe(200)
    }
  })

  test.each([
    { host: 'other.test' },
    { host: '127.0.0.1.other.test' },
    { origin: 'https://other.test' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { 'sec-fetch-site': 'cross-site' },
    { 'x-forwarded-for': '127.0.0.1' },
    { forwarded: 'for=127.0.0.1' },
  ])('%j is refused even with the token', async (headers) => {
    const { url } = await scratchServer()
    const reply = await raw(url, 'stats', { headers: { ...bearer(url), ...headers } })
    expect(reply.status).toBe(403)
    expect(reply.headers).not.toHaveProperty('access-control-allow-origin')
  })

  test('a write that is not JSON, or is from another site, changes nothing', async () => {
    const { url, memory } = await scratchServer()
    const [id] = await memory.talk(['kept'])
    for (const [path, fields] of [
      ['add', { text: 'x' }],
      ['forget', { id }],
    ]) {
      const post = (headers) =>
        raw(url, path, {
          method: 'POST',
          body: JSON.stringify(fields),
          headers: { ...bearer(url), 'content-type': 'text/plain', ...headers },
        })
      expect([(await post()).status, (await post({ origin: 'https://other.test' })).status]).toEqual([415, 403])
    }
    expect(await memory.texts()).toEqual(['kept'])
  })
})
