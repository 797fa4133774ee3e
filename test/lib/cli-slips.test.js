// An unset shell variable or a misspelt key must not send a command to the wrong place.
import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { scratchCli } from '../support/cli.js'
import { scratchFile } from '../support/files.js'
import { addHistory } from '../support/history.js'
import { scratchDir, scratchMemory } from '../support/memory.js'

const configFile = (fields) => scratchFile('config.json', JSON.stringify(fields))

test.each([
  [['forget', '--yes']],
  [['forget', '--from', '2001-01-01', '--yes']],
  [['add', '周五不许上线。']],
  [['search', 'printer']],
  [['block', 'What is the printer named?']],
])('%j with an empty --workspace is refused, and does not mean this folder', async (args) => {
  const { run, cwd } = scratchCli()
  const memory = await addHistory(await scratchMemory(), cwd)
  const before = await memory.texts()
  expect(run(...args, '--workspace', '', '--data-dir', memory.dataDir)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('workspace'),
  })
  expect(await memory.texts()).toEqual(before)
})

test.each(['datadir', 'data_dir', 'data-dir', 'DataDir'])('the config key %s is refused by name', (key) => {
  const { run, home } = scratchCli()
  expect(run('add', 'Be brief.', '--config', configFile({ [key]: scratchDir() }))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(key),
  })
  expect(readdirSync(home)).toEqual([])
})

test.each(['favouriteColour', '备注'])('the unknown config key %s is named, and the command goes on', async (key) => {
  const dataDir = scratchDir()
  expect(scratchCli().run('add', 'Be brief.', '--config', configFile({ dataDir, [key]: 1 }))).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(key),
  })
  expect(await (await scratchMemory({ dataDir })).texts()).toEqual(['Be brief.'])
})

test('an empty TZ is UTC', async () => {
  const memory = await scratchMemory()
  await memory.talk(['The staging port is 8140.'], { time: Date.UTC(2026, 2, 5, 23, 30) })
  const { stdout } = scratchCli({ TZ: '' }).run('block', 'What is the staging port?', '--data-dir', memory.dataDir)
  expect(stdout).toContain('2026-03-05 23:30 user: The staging port is 8140.')
})
