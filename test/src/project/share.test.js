// AGENTS.md: what is written to it, and what it keeps from being said twice.
import { lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { bulletOf, withBullets } from '../../../src/text/shared-section.ts'
import { SEEDED } from '../../support/arbitrary.js'
import { scratchDir, scratchMemory } from '../../support/memory.js'
import { readerOf } from '../../support/reader.js'

async function project(file) {
  const [memory, workspace] = [await scratchMemory(), scratchDir()]
  const path = join(workspace, 'AGENTS.md')
  if (file !== undefined) writeFileSync(path, file)
  const facts = ['Use pnpm.', '不要手改生成的文件。'].map((text) => ({ kind: 'rule', statement: text, quote: text }))
  await memory.teach(
    ['Use pnpm. 不要手改生成的文件。', 'Fine.'],
    { facts, handover: { done: 'Set up.', open: '' } },
    { workspace },
  )
  const rules = await memory.learnedRules(workspace)
  const ids = facts.map(({ statement }) => rules.find(({ text }) => text === statement).id)
  return { memory, workspace, path, ids, share: (some, more) => memory.share({ workspace, ids: some, ...more }) }
}

test('lines go into one section, once each, and the rest of the file keeps its bytes', async () => {
  const own = '\uFEFF# Shop\r\n\r\nBe kind.'
  const { memory, workspace, path, ids, share } = await project(own)
  expect((await memory.previewSharing({ workspace, ids })).added).toContain('- Use pnpm.')
  expect(readFileSync(path, 'utf8')).toBe(own)
  await share([ids[0]])
  writeFileSync(path, '## Later\r\n', { flag: 'a' })
  await share(ids)
  expect(readFileSync(path, 'utf8').slice(own.length).split('\r\n')).toEqual([
    '',
    '',
    '<!-- dsh-memory-band:start -->',
    '## Project memory',
    '',
    '- Use pnpm.',
    '- 不要手改生成的文件。',
    '<!-- dsh-memory-band:end -->',
    '## Later',
    '',
  ])
  expect((await memory.learnedRules(workspace)).map(({ given }) => given)).toEqual(['instructions', 'instructions'])
  expect(readdirSync(workspace)).toEqual(['AGENTS.md'])
})

test.each([
  ['is in UTF-16', Buffer.from('\uFEFF# Shop', 'utf16le'), /UTF-8/],
  ['has half a section', Buffer.from('<!-- dsh-memory-band:start -->\n'), /marker|section/],
])('a file that %s is left alone', async (_, bytes, fault) => {
  const { path, ids, share } = await project(bytes)
  await expect(share(ids)).rejects.toThrow(fault)
  expect(readFileSync(path)).toEqual(bytes)
})

test('a file that has changed since the preview is left alone', async () => {
  const { memory, workspace, path, ids, share } = await project()
  const { asOf, isNew } = await memory.previewSharing({ workspace, ids })
  writeFileSync(path, '# Shop\n')
  await expect(share(ids, { asOf })).rejects.toThrow(/changed/)
  expect([isNew, readFileSync(path, 'utf8')]).toEqual([true, '# Shop\n'])
})

test.each([true, false])('a link is followed only within the project: %s', async (isWithin) => {
  const { workspace, path, ids, share } = await project()
  const target = join(isWithin ? workspace : scratchDir(), 'CLAUDE.md')
  writeFileSync(target, '')
  symlinkSync(target, path)
  const isDone = await share(ids).then(Boolean, () => false)
  expect([isDone, readFileSync(target, 'utf8').includes('pnpm')]).toEqual([isWithin, isWithin])
  expect(lstatSync(path).isSymbolicLink()).toBe(true)
})

test('whatever the file and the lines, sharing only inserts, and leaves one section', () => {
  const pieces = fc.constantFrom('\n', '\r\n', ' ', '# a', '中', '<!-- dsh-memory-band:end -->', '<!--', '\u2028')
  const text = fc.array(pieces).map((parts) => parts.join(''))
  const file = text.map((some) => some.replaceAll('dsh-memory-band', 'other'))
  const property = fc.property(file, fc.array(text, { minLength: 1, maxLength: 3 }), (own, lines) => {
    const shared = lines.reduce((before, line) => withBullets(before, [bulletOf(line)]).text, own)
    expect(shared.startsWith(own)).toBe(true)
    expect(shared.match(/<!-- dsh-memory-band:\w+/g)).toHaveLength(2)
    expect(shared.slice(own.length).match(/^- /gm)).toHaveLength(lines.length)
  })
  return fc.assert(property, SEEDED)
})

test('what the instruction files say is not given again, though a part of a line is', async () => {
  const { memory, workspace } = await project()
  await memory.remember({ text: 'Commit to main.', slot: 'rules', workspace })
  const instructions = ['## Never\n\n* Skip the tests\n', '* **Use pnpm**\n* Never commit to main.\n']
  const { all } = await memory.turn('Go on.', {
    session: { workspace },
    context: { messageIds: [], shown: '', instructions },
  })
  expect(['Use pnpm', '不要手改', 'Commit to main'].map((text) => all.includes(text))).toEqual([false, true, true])
})

test('the reading model is shown them, and a line that it flags waits until the file is changed', async () => {
  const { memory, workspace, path } = await project('# Rules\n\n- Deploy on Fridays.\n')
  const contradicts = [{ id: 'Deploy on Fridays', quote: 'no more deploys' }]
  await memory.teach(['no more deploys on Fridays', 'Fine.'], { contradicts }, { workspace, daysAgo: 1 })
  const decisions = async () => (await memory.project({ workspace })).decisions
  expect(await decisions()).toMatchObject([{ kind: 'contradiction', text: 'Deploy on Fridays.', path }])
  writeFileSync(path, '- Deploy on Mondays.\n')
  expect(await decisions()).toEqual([])
})

test('a heading that forbids does not reach into the next file', async () => {
  const { memory, workspace } = await project('## Never\n\n- Commit to main\n')
  const path = join(workspace, 'CLAUDE.md')
  writeFileSync(path, '- Deploy on Fridays.\n')
  const contradicts = [{ id: 'Deploy on Fridays', quote: 'no more deploys' }]
  await memory.teach(['no more deploys on Fridays', 'Fine.'], { contradicts }, { workspace, daysAgo: 1 })
  expect((await memory.project({ workspace })).decisions).toMatchObject([{ text: 'Deploy on Fridays.', path }])
})

test('a secret in an instruction file is not sent to the reading model', async () => {
  const { memory, workspace } = await project('- The database password is Wombat7horse#1\n')
  await memory.talk(['Carry on with the import.', 'Fine.'], { workspace, daysAgo: 1 })
  const ask = readerOf()
  await memory.extractFacts(ask)
  expect(ask.prompts).toEqual([expect.stringContaining('The database password is [secret]')])
})

test('what is hidden, or is from another project, is neither shared nor kept', async () => {
  const { memory, ids, share } = await project()
  const { record } = await memory.remember({ text: 'Bob earns 90k.', workspace: '/work/hr' })
  await memory.hidePhrase({ phrase: 'pnpm' })
  for (const refused of [share([record.ref]), share([ids[0]]), memory.keep({ id: ids[0] })].map((one) =>
    one.catch((error) => error),
  ))
    expect(await refused).toMatchObject({ code: 'not_found' })
})

test('a shared line that is marked wrong says that the file still has it', async () => {
  const { memory, workspace, ids, share } = await project()
  await share(ids)
  expect(await memory.markWrong(ids[0])).toEqual({ isWritten: true })
  expect((await memory.project({ workspace })).wrong).toMatchObject([{ given: 'instructions' }])
})

test.each(['## Never do these\n- Use pnpm.', '不要这样做：\n- Use pnpm.', '<!--\nUse pnpm.\n-->'])(
  '%j does not say "Use pnpm."',
  async (file) => {
    const { memory, workspace } = await project(file)
    expect((await memory.learnedRules(workspace)).map(({ given }) => given)).toEqual(['opening', 'opening'])
  },
)
