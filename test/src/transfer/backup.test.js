import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Draft } from '../../../src/runtime/files.ts'
import { SEEDED } from '../../support/arbitrary.js'
import { fill } from '../../support/corpus.js'
import { filesHolding, scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'

const backUp = async (memory, format) => (await memory.exportTo(join(scratchDir(), 'out'), { format })).path

async function contentsOf(memory) {
  const byId = (a, b) => a.id.localeCompare(b.id)
  const { records } = await memory.recent({ limit: 200 })
  return {
    entries: records.map(({ storedAt: _, ...entry }) => entry).sort(byId),
    rules: (await memory.rules()).sort(byId),
    synonyms: (await memory.synonyms()).sort(byId),
    workspaces: (await memory.workspaces()).filter(({ entries }) => entries > 0),
  }
}

async function populated() {
  const memory = await scratchMemory()
  const session = { id: 's', workspace: 'D:\\代码\\Shop', title: '连接池' }
  await memory.record(session, [
    { id: 'a', role: 'user', text: 'The pool size is 5.\r\n第二行\u2028📦', time: 1000 },
    { id: 'b', role: 'user', text: 'The pool size is 12.', time: 2000 },
    { id: 'c', role: 'tool', tool: 'bash', text: 'ok', time: 3000 },
  ])
  await memory.recordCompaction(session, { id: 'k', time: 4000, messageIds: ['a', 'b'] })
  await memory.remember({ text: 'Be brief.', slot: 'rules', cites: ['a'], replaces: 'b', tags: ['style'] })
  await memory.addRule({ trigger: 'prod', text: 'Ask first.' })
  await memory.addSynonyms({ words: ['pool', '池子'] })
  return memory
}

test.each(['backup', 'jsonl'])('a %s restores everything, and twice equals once', async (format) => {
  const [source, target] = [await populated(), await scratchMemory()]
  const path = await backUp(source, format)
  expect(await target.importFrom(path)).toMatchObject({ kind: format, taken: { messages: 3, notes: 1, rules: 1 } })
  expect((await target.importFrom(path)).taken).toEqual({})
  expect(await contentsOf(target)).toEqual(await contentsOf(source))
  expect(await target.sessions()).toEqual(await source.sessions())
})

test('two machines that swap backups end up the same, whatever each did', async () => {
  const ACTIONS = {
    say: (memory, n) =>
      memory.record({ id: `s${n % 2}`, workspace: WORKSPACE }, [
        { id: `m${n}`, role: 'user', text: `The pool size is ${n}.`, time: n + 1 },
      ]),
    note: (memory, n) => memory.remember({ text: `note ${n}`, replaces: `m${n}`, time: 50 + n }),
    retract: (memory, n) => memory.mark(`m${n % 3}`, { retracted: n % 2 === 0 }),
    reinstate: (memory, n) => memory.mark(`m${n}`, { reinstated: true }),
    forget: (memory, n) => memory.forget({ id: `m${n}` }),
    rule: (memory, n) => memory.addRule({ trigger: `t${n}`, text: 'x' }),
    switch: (memory, n) => memory.switchRule('link', n % 2 === 0),
    synonyms: (memory, n) => memory.addSynonyms({ words: ['w', `w${n}`] }),
    unsay: async (memory) => memory.removeSynonyms((await memory.synonyms())[0]?.id ?? 'none'),
    label: (memory, n) => memory.labelWorkspace({ workspace: WORKSPACE, label: `L${n}` }),
  }
  const step = fc.tuple(fc.nat(1), fc.constantFrom('say', 'say', 'say', ...Object.keys(ACTIONS)), fc.nat(4))
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 40 }), async (steps) => {
      const machines = [await scratchMemory(), await scratchMemory()]
      for (const [side, action, n] of steps)
        await ACTIONS[action](machines[side], n).catch(({ code }) => expect(code).toBe('not_found'))
      const [first, second] = await Promise.all(machines.map((memory) => backUp(memory)))
      await machines[0].importFrom(second)
      await machines[1].importFrom(first)
      // Two notes that replace one entry at the same moment have no order.
      const [left, right] = (await Promise.all(machines.map(contentsOf))).map((contents) => ({
        ...contents,
        entries: contents.entries.map((entry) => ({ ...entry, supersededBy: entry.supersededBy !== null })),
      }))
      expect(left).toEqual(right)
    }),
    { ...SEEDED, numRuns: 25 },
  )
})

test('a backup is of one moment, though writing goes on', async () => {
  const memory = await scratchMemory()
  await fill(memory, 1000, WORKSPACE, 1)
  const [path] = await Promise.all([backUp(memory), fill(memory, 200, WORKSPACE, 2)])
  expect((await (await scratchMemory()).importFrom(path)).taken).toEqual({ messages: 1000 })
})

const repack = (change) => (bytes) => gzipSync(change(gunzipSync(bytes).toString()))

test.each([
  ['cut short', (bytes) => bytes.subarray(0, -30), /damaged or cut short/],
  ['edited', repack((text) => text.replace('is 12', 'is 13')), /SHA-256/],
  ['without its manifest', repack((text) => text.replace(/.*"manifest".*\n/, '')), /ends before its manifest/],
  ['from a newer version', repack((text) => text.replace(/"version":\d+/, '"version":99')), /newer/],
  ['with a bad field', repack((text) => text.replace('"role":"tool"', '"role":"robot"')), /line \d+: role/],
  ['in seconds', () => '{"type":"note","id":"n","text":"x","time":1790000000}', /line 1: time.*seconds/],
  ['empty', () => '', /empty/],
  ['foreign', () => 'name,age\nAda,36\n', /line 1: is not JSON/],
  ['in UTF-16', (bytes) => Buffer.from(`\ufeff${gunzipSync(bytes).toString()}`, 'utf16le'), /save it as UTF-8/],
  ['one endless line', () => 'x'.repeat(8_000_000), /too long/],
])('a file that is %s is refused with the cause, and changes nothing', async (_, spoil, cause) => {
  const path = await backUp(await populated())
  writeFileSync(path, spoil(readFileSync(path)))
  const memory = await scratchMemory()
  const { revision } = await memory.condition()
  await expect(memory.importFrom(path)).rejects.toThrow(cause)
  expect((await memory.condition()).revision).toBe(revision)
})

test('damage anywhere in JSON Lines is either refused whole or harmless', async () => {
  const path = await backUp(await populated(), 'jsonl')
  const clean = readFileSync(path)
  const memory = await scratchMemory()
  await fc.assert(
    fc.asyncProperty(fc.nat(clean.length - 1), fc.nat(255), async (at, byte) => {
      writeFileSync(path, Buffer.from(clean).fill(byte, at, at + 1))
      // Indexing what an earlier round imported would change the revision too.
      await memory.idle()
      const { revision } = await memory.condition()
      const error = await memory.importFrom(path).then(
        () => undefined,
        (failure) => failure,
      )
      if (error) expect([error.code, (await memory.condition()).revision]).toEqual(['invalid', revision])
    }),
    { ...SEEDED, numRuns: 150 },
  )
})

test('JSON Lines saved by a Windows editor read the same, and secrets in them are masked', async () => {
  const source = await populated()
  const path = await backUp(source, 'jsonl')
  writeFileSync(path, `\ufeff${readFileSync(path, 'utf8').replaceAll('\n', '\r\n')}\r\n`)
  const memory = await scratchMemory()
  await memory.importFrom(path)
  expect(await contentsOf(memory)).toEqual(await contentsOf(source))

  writeFileSync(path, JSON.stringify({ type: 'note', id: 'n', time: 1, text: 'API_KEY=Fake9horse0000' }))
  expect((await memory.importFrom(path)).taken).toEqual({ notes: 1 })
  expect(filesHolding(memory.dataDir, 'Fake9horse')).toEqual([])
})

test('a rename that is refused is tried again; if it stays so, the old file is kept', async () => {
  const memory = await populated()
  const folder = scratchDir()
  const path = join(folder, 'out')
  const rename = vi.spyOn(Draft.prototype, 'commit')
  onTestFinished(() => rename.mockRestore())
  await memory.idle()
  function refuse() {
    throw Object.assign(new Error('EPERM: operation not permitted'), { code: 'EPERM' })
  }
  rename.mockImplementationOnce(refuse).mockImplementationOnce(refuse)
  await memory.exportTo(path)
  const old = readFileSync(path)

  rename.mockImplementation(refuse)
  await expect(memory.exportTo(path, { format: 'jsonl' })).rejects.toThrow('EPERM')
  expect(readdirSync(folder)).toEqual(['out'])
  expect(readFileSync(path).equals(old)).toBe(true)
})

test('the open store can be neither overwritten nor imported', async () => {
  const memory = await populated()
  const file = join(memory.dataDir, 'memory.db')
  await expect(memory.exportTo(file)).rejects.toThrow('the open store')
  await expect(memory.importFrom(file)).rejects.toThrow('the open store')
  expect(existsSync(`${file}-wal`)).toBe(true)
})
