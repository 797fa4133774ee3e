// JSON Lines that a person or a script wrote. They arrive as meant, or the refusal says what to mend.
import { expect, test } from 'vitest'
import { jsonLines, scratchFile } from '../../support/files.js'
import { usedMemory } from '../../support/history.js'
import { DAY, WORKSPACE } from '../../support/memory.js'

const time = Date.now() - 10 * DAY
const IN_SECONDS = Math.floor((Date.now() + 30 * DAY) / 1000)

const fileOf = (...rows) => scratchFile('rows.jsonl', jsonLines(rows))
const note = (id, text, fields) => ({ type: 'note', id, text, time, ...fields })
const message = (id, text, fields) => ({ type: 'message', id, session: 's', role: 'user', text, time, ...fields })

/** The cause, without the path and line numbers, which could pass for it. The store must be unchanged. */
async function refusalOf(memory, path) {
  const before = await memory.texts()
  const outcome = await memory.importFrom(path).catch((error) => error)
  expect(outcome).toMatchObject({ code: 'invalid' })
  expect(await memory.texts()).toEqual(before)
  return outcome.message.replaceAll(path, '').replace(/lines? \d+/g, '')
}

test.each([
  ['notes numbered from 1', note('1', 'The mascot is Pemberton.'), note('1', 'The vault is in Basel.')],
  ['Chinese messages', message('m-7', '吉祥物叫团子。'), message('m-7', '仓库在宁波。', { session: 'other' })],
  [
    'texts that agree up to a secret',
    note('2', 'API_KEY=Fake9horse0000 is for staging.'),
    note('2', 'API_KEY=Fake9horse1111 is frozen.'),
  ],
  ['a note and a message', note('row-3', 'The mascot is Pemberton.'), message('row-3', 'The vault is in Basel.')],
])('an id that two different entries have is named, and the file is refused whole: %s', async (_, first, second) => {
  const memory = await usedMemory()
  const innocent = note('innocent', 'Tea is at four.')
  const naming = new RegExp(`\\b${first.id}\\b`)
  await memory.importFrom(fileOf(first))
  expect(await refusalOf(memory, fileOf(innocent, second))).toMatch(naming)
  expect(await refusalOf(await usedMemory(), fileOf(innocent, first, second))).toMatch(naming)
})

test('the same entry twice is no clash, though its secret was masked', async () => {
  const memory = await usedMemory()
  const row = note('1', 'Deploy with API_KEY=Fake9horse0000')
  expect((await memory.importFrom(fileOf(row, row))).taken).toEqual({ notes: 1 })
  expect(await memory.importFrom(fileOf(row))).toMatchObject({ skipped: { 'already stored': 1 } })
})

const session = { type: 'session', id: 's', workspace: WORKSPACE, createdAt: time }
const said = message('said', 'Our mascot is called Pemberton.')
const reply = message('reply', '好的，吉祥物叫 Pemberton。', { role: 'assistant', time: time + 1000 })

test.each([
  ['before it', [[session, said, reply]]],
  ['after it', [[said, reply, session]]],
  ['in an earlier file', [[session], [said, reply]]],
])("a message with no workspace takes its session's, whose row is %s", async (_, files) => {
  const memory = await usedMemory()
  for (const rows of files) await memory.importFrom(fileOf(...rows))
  expect(await memory.texts({ workspace: WORKSPACE, session: 's' })).toEqual([reply.text, said.text])
  expect(await memory.ask('What is our mascot called?')).toContain('Pemberton')
})

test("a note with no workspace is for all, whatever its session's", async () => {
  const memory = await usedMemory()
  await memory.importFrom(fileOf(session, note('n', 'Be brief.', { session: 's' })))
  expect((await memory.read('n')).record.workspace).toBeNull()
})

test.each([IN_SECONDS, IN_SECONDS + 0.5, 4_102_444_800])('an expiry of %d is refused as seconds', async (expiresAt) => {
  const memory = await usedMemory()
  const text = 'The code freeze is on，先别合并。'
  expect(await refusalOf(memory, fileOf(note('n', text, { expiresAt })))).toMatch(/expiresAt.*seconds/)
  await expect(memory.remember({ text, expiresAt })).rejects.toThrow(/seconds/)
})

test.each([
  ['rows.json', JSON.stringify([said, reply], null, 2)],
  ['rows.json', JSON.stringify([said, reply])],
  ['rows.jsonl', `\ufeff${JSON.stringify([said, reply], null, '\t').replaceAll('\n', '\r\n')}`],
])('a JSON array of rows is called one (%s, layout %#)', async (name, text) => {
  const cause = await refusalOf(await usedMemory(), scratchFile(name, text))
  expect(cause).toMatch(/array/)
  expect(cause).not.toMatch(/is not JSON$|expected object/)
})

test('a reminder or synonyms that could not be added by hand are skipped, with the reason', async () => {
  const memory = await usedMemory()
  const setting = (kind, value) => ({ type: 'setting', kind, id: kind, value, changedAt: time })
  const report = await memory.importFrom(
    fileOf(
      setting('rule', { trigger: `sk-${'0123456789abcdef'.repeat(2)}`, text: 'Careful.' }),
      setting('synonyms', ['cart', 'cart']),
    ),
  )
  expect([report.taken, report.skipped]).toEqual([{}, { rules: 1, 'synonym groups': 1 }])
  expect(report.advice[0]).toMatch(/holds a secret/)
})

test.each([3, 300, 2100])('a copy with %i secrets that another store masked is the same entry', async (count) => {
  const memory = await usedMemory()
  const copy = (mask) => message('log', Array.from({ length: count }, (_, at) => `user ${at}: ${mask(at)}`).join('\n'))
  await memory.importFrom(fileOf(copy((at) => (at % 2 ? '[secret]' : 'plain'))))
  expect((await memory.importFrom(fileOf(copy(() => '[secret]')))).skipped).toEqual({ 'already stored': 1 })
})
