// The files that users of other plugins bring.
import { hash } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import Database from 'better-sqlite3'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { SEEDED } from '../../support/arbitrary.js'
import { backUp } from '../../support/files.js'
import { filesHolding, scratchDir, scratchMemory } from '../../support/memory.js'

describe('a memory card', () => {
  const RECORDS = [
    { id: 'a', text: '发布口号叫海棠七号', createdAt: '2026-01-02T03:04:05.000Z', botReply: '口号已写进公告。' },
    { id: 'b', text: 'Show the diff first.', pinned: true, importance: '250', createdAt: 1767322800000 },
    { title: 'Only a title' },
    { id: 'c', text: '测试账号的密码是 Fake#Card77' },
    ...[
      { sensitive: true },
      { sensitive: 'true' },
      { deprecated: true },
      { clarity: 'trace' },
      { clarity: 'forgotten' },
    ].map((flag, at) => ({ text: `Our old server was pebble${at}.`, ...flag })),
    { text: ' ' },
    null,
  ]
  function cardIn(folder, text = `\ufeff${JSON.stringify({ version: 1, records: RECORDS }, null, 2)}`) {
    writeFileSync(join(folder, 'memory-card.json'), text)
    return join(folder, 'memory-card.json')
  }

  test('is taken at first start, left untouched, and its never-inject flags hold', async () => {
    const dataDir = scratchDir()
    const path = cardIn(dataDir)
    const bytes = readFileSync(path)
    writeFileSync(
      join(dataDir, 'config.json'),
      JSON.stringify({ memoryCard: { protectionBand: { windowHours: '48', dedup: false } } }),
    )
    const memory = await scratchMemory({ dataDir })
    await memory.idle()

    expect((await memory.stats()).cardImport).toMatchObject({
      taken: { notes: 10 },
      skipped: { 'records with no text': 2 },
      advice: [
        expect.stringContaining('date'),
        expect.stringContaining('set "bandHours: 48"'),
        expect.stringContaining('protectionBand.dedup'),
      ],
    })
    expect(await memory.ask('我们的发布口号叫什么？')).toContain('海棠七号')
    expect((await memory.standing()).text).toContain('Show the diff first.')
    expect(await memory.ask('What was our old server?')).toBe('')
    expect(await memory.search('old server', { forModel: true })).toEqual([])
    expect(await memory.search('old server')).toHaveLength(5)
    expect(filesHolding(dataDir, 'Card77')).toEqual(['memory-card.json'])
    expect(readFileSync(path).equals(bytes)).toBe(true)
    expect((await memory.importFrom(path)).taken).toEqual({})
  })

  test('that is broken shows as a problem, without quoting it', async () => {
    const dataDir = scratchDir()
    cardIn(dataDir, '{ "records": [ { "text": hunter2 } ] }')
    const memory = await scratchMemory({ dataDir })
    await memory.idle()
    const [{ cause }] = (await memory.condition()).problems
    expect(cause).toContain('not valid JSON')
    expect(cause).not.toContain('hunter2')
  })

  test('may have any value in any field', async () => {
    const memory = await scratchMemory()
    const folder = scratchDir()
    const fields = fc.constantFrom(
      'id',
      'title',
      'tags',
      'importance',
      'createdAt',
      'pinned',
      'clarity',
      'botReply',
      'sceneContext',
    )
    await fc.assert(
      fc.asyncProperty(fc.dictionary(fields, fc.jsonValue()), async (record) => {
        const { taken, skipped } = await memory.importFrom(
          cardIn(folder, JSON.stringify({ records: [{ ...record, text: 'kept' }] })),
        )
        expect(taken.notes ?? skipped['already stored']).toBeGreaterThan(0)
      }),
      { ...SEEDED, numRuns: 100 },
    )
  })
})

describe("dsh-memraw's database", () => {
  const session = { id: 'session-1', workspace: 'D:\\示例\\shop' }
  const payload = (data) => gzipSync(JSON.stringify({ data }))
  const said = (id, kind, text) => payload({ id, role: 'user', source: { kind }, content: [{ type: 'text', text }] })

  function rawDb(change = '') {
    const folder = scratchDir()
    const db = new Database(join(folder, 'raw.db'))
    db.exec(`
      create table session_meta (session_id, cwd, title, parent_session, origin, first_time);
      create table raw_event (session_id, seq, time, type, role, text, text_truncated, payload);
      create table digest (id, session_id, text, keywords, importance, generator, created_at, archived);
      create table hot (slot, text, ord, updated_at);
      create table policy (id, kind, "trigger", text, enabled);
      create table synonym (group_id, term);
      insert into session_meta values ('session-1', 'D:\\示例\\shop', '退款', null, null, 1000);
      insert into digest values (1, '', 'Refunds take three days.', '["refund"]', 2, 'manual', 5, 0), (2, 'session-1', 'x', '[]', 1, 'auto-extractive', 5, 0);
      insert into hot values ('user', '前端开发。', 1, 5);
      insert into policy values (2, 'link', 'x', 'x', 0), (7, 'custom', '财务库', 'Ask first.', 1), (8, 'custom', '(?<=a)\\1', 'x', 1);
      insert into synonym values (26, '退款'), (26, '退钱');`)
    const insert = db.prepare(`insert into raw_event values ('session-1', ?, ?, ?, ?, ?, 0, ?)`)
    insert.run(1, 1000, 'user/message', 'user', 'x', said('m1', 'user', '退款走原路，API_KEY=Fake9horse0000'))
    insert.run(2, 2000, 'user/message', 'user', 'Injected.', said('m2', 'plugin', 'Injected.'))
    insert.run(3, 3000, 'assistant/message', 'assistant', 'Too large for a payload.\n[tool-call edit] {}', null)
    db.exec(change).close()
    const dbSha256 = hash('sha256', readFileSync(join(folder, 'raw.db')))
    writeFileSync(join(folder, 'manifest.json'), JSON.stringify({ format: 'dsh-memraw-backup', dbSha256 }))
    return folder
  }

  const backfill = (memory) =>
    memory.record(session, [
      { id: 'm1', role: 'user', text: '退款走原路', time: 1000 },
      { id: 'm3', role: 'assistant', text: 'Too large for a payload.', time: 3000 },
      { id: 'm3:call', role: 'tool', text: 'edit({})', time: 3000 },
    ])

  test('gives its messages, notes, standing text, rules and synonyms, and says what it skipped', async () => {
    const memory = await scratchMemory()
    const { taken, skipped } = await memory.importFrom(rawDb())
    expect(taken).toEqual({ messages: 3, notes: 2, rules: 1, 'rule switches': 1, 'synonym groups': 1 })
    expect(Object.keys(skipped).join()).toMatch(/automatic digests.*built-in rules.*rules.*injected/)
    expect(await memory.search('退钱', { workspace: 'd:/示例/shop', source: 'user' })).toMatchObject([{ id: 'm1' }])
    expect((await memory.standing()).text).toContain('前端开发')
    expect((await memory.rules()).find(({ id }) => id === 'link').enabled).toBe(false)
    expect(filesHolding(memory.dataDir, 'Fake9horse')).toEqual([])
  })

  test('and backfill never double a message, in either order, nor bring back a forgotten one', async () => {
    const [first, second] = [await scratchMemory(), await scratchMemory()]
    await first.importFrom(rawDb())
    expect(await backfill(first)).toEqual({ stored: 0 })
    await backfill(second)
    expect((await second.importFrom(rawDb())).taken.messages).toBeUndefined()

    for (const memory of [first, second]) {
      await memory.forget({ id: (await memory.search('payload'))[0].id })
      await backfill(memory)
      await memory.importFrom(rawDb())
      expect(await memory.search('payload')).toEqual([])
    }
  })

  test('loses a message that another store has forgotten under its real id, and the other way round', async () => {
    const ways = [(memory) => memory.importFrom(rawDb()), backfill]
    for (const [there, here] of [ways, ways.toReversed()]) {
      const [other, memory] = [await scratchMemory(), await scratchMemory()]
      await there(other)
      await here(memory)
      await other.forget({ id: (await other.search('payload'))[0].id })
      expect((await memory.importFrom(await backUp(other))).erased).toBe(1)
      expect(await memory.search('payload')).toEqual([])
    }
  })

  test('is refused whole when damaged or foreign', async () => {
    const memory = await scratchMemory()
    await expect(memory.importFrom(rawDb(`update raw_event set payload = x'00' where seq = 3`))).rejects.toThrow(
      'event 3',
    )
    await expect(memory.importFrom(rawDb('drop table hot'))).rejects.toThrow('no table hot')
    const altered = rawDb()
    new Database(join(altered, 'raw.db')).exec('delete from hot').close()
    await expect(memory.importFrom(altered)).rejects.toThrow('SHA-256')
    expect(await memory.texts()).toEqual([])
  })
})
