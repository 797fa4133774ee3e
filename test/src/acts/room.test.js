import { statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { backUp } from '../../support/files.js'
import { DAY, scratchMemory, WORKSPACE } from '../../support/memory.js'

test('old tool output is forgotten alone, titles stay, and the file shrinks', async () => {
  const memory = await scratchMemory()
  const [session, time] = [{ id: 's', workspace: WORKSPACE, title: 'Mend the tests' }, Date.now() - 40 * DAY]
  const bash = (command, output) =>
    [`bash(${JSON.stringify({ command })})`, output].map((text) => ({ role: 'tool', tool: 'bash', text }))
  const messages = [
    { role: 'user', text: 'Mend the tests.' },
    ...bash('npm test', 'Error: connect ECONNREFUSED 127.0.0.1:5433\n[exit code: 1]'),
    ...bash('docker compose up -d db', 'Started'),
    ...bash('npm test', 'All passed'),
    ...Array.from({ length: 30 }, (_, at) => bash('cat log', `line ${at} of the log\n`.repeat(27_000))).flat(),
    { role: 'assistant', text: 'The database was not running.' },
  ].map((message, at) => ({ ...message, id: `m${at}`, time: time + at }))
  await memory.record(session, [...messages, { id: 'new', role: 'tool', tool: 'bash', text: 'Recent output' }])
  await memory.idle()
  const bytes = () => statSync(join(memory.dataDir, 'memory.db')).size
  expect([bytes(), (await memory.workspaces())[0].chars.tool].map((size) => size > 15e6)).toEqual([true, true])

  const selection = { source: 'tool', to: Date.now() - 30 * DAY }
  expect(await memory.previewForget(selection)).toMatchObject({ count: 66, remedies: 1 })
  await memory.forget(selection)
  expect(bytes()).toBeLessThan(1e6)
  expect(await memory.texts()).toEqual(['Recent output', 'The database was not running.', 'Mend the tests.'])

  const restored = await scratchMemory()
  await restored.importFrom(await backUp(memory))
  for (const store of [memory, restored]) {
    expect(await store.sessions()).toMatchObject([{ title: 'Mend the tests' }])
    const unseen = ['tool', 'user'].map((role) => ({ id: `unseen ${role}`, role, text: `Unseen ${role}.`, time }))
    await store.record(session, [...messages, ...unseen])
    expect((await store.texts()).filter((text) => /Unseen|npm/.test(text))).toEqual(['Unseen user.'])
  }
})
