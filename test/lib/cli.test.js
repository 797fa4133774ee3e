import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { apiAt } from '../support/api.js'
import { scratchDir, scratchServer } from '../support/memory.js'
import { storedUnderOlderRules } from '../support/older-rules.js'

const commandOn =
  (dataDir) =>
  (...args) =>
    spawnSync(process.execPath, ['dist/bin.js', '--data-dir', dataDir, ...args], { encoding: 'utf8' })

test('every command works on a store that another process has open', async () => {
  const { memory } = await scratchServer()
  const run = commandOn(memory.dataDir)
  const { ref } = JSON.parse(
    run('add', 'The printer is named', 'Gutenberg.', '--slot', 'rules', '--json').stdout,
  ).record
  expect(await memory.texts()).toEqual(['The printer is named Gutenberg.'])
  for (const args of [
    ['search', 'printer'],
    ['read', ref],
    ['block', 'What is the printer named?'],
  ]) {
    expect(run(...args)).toMatchObject({ status: 0, stdout: expect.stringContaining('Gutenberg') })
  }
  expect(run('status').stdout).toContain('Records: 1')
  expect(run('rebuild').stdout).toContain('1 entries')

  const { path } = JSON.parse(run('export', scratchDir(), '--json').stdout)
  expect(commandOn(scratchDir())('import', path).stdout).toContain('Taken: notes: 1')

  expect(run('forget', ref)).toMatchObject({ status: 1, stdout: expect.stringContaining('Nothing was erased') })
  expect(run('forget', ref, '--yes')).toMatchObject({ status: 0, stdout: expect.stringContaining('Erased 1') })
  expect(await memory.texts()).toEqual([])
})

test('bad input exits with 2 and a broken store with 1, each with its cause', () => {
  const dataDir = scratchDir()
  const run = commandOn(dataDir)
  expect(run('search', 'x', '--limit', 'ten')).toMatchObject({ status: 2, stderr: expect.stringContaining('--limit') })
  expect(run('forget', '--yes')).toMatchObject({ status: 2, stderr: expect.stringContaining('name what to forget') })
  expect(JSON.parse(run('read', 'nothing', '--json').stdout)).toEqual({
    ok: false,
    error: expect.stringContaining('nothing'),
  })
  writeFileSync(join(dataDir, 'memory.db'), 'not a database, only some words')
  expect(run('status')).toMatchObject({ status: 1, stdout: expect.stringContaining('damaged') })
})

test('serve prints an address that admits, and stops on a signal', async () => {
  const child = spawn(process.execPath, ['dist/bin.js', 'serve'], {
    env: { ...process.env, DSH_MEMORY_BAND_DIR: scratchDir() },
  })
  onTestFinished(() => void child.kill('SIGKILL'))
  const [url] = /http:\S+/.exec(await once(child.stdout, 'data'))
  expect((await apiAt(url).get('/health')).status).toBe('ok')
  child.kill('SIGTERM')
  expect(await once(child, 'exit')).toEqual([0, null])
})

test('on an old Node the command says so, and does not crash', () => {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions, 'napi', { value: '9' })`
  expect(
    spawnSync(process.execPath, ['--import', pretend, 'dist/bin.js', 'status'], { encoding: 'utf8' }),
  ).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('needs Node 22.14 or later'),
  })
})

test('forget --containing erases what its preview saw, and secrets lists before it masks', async () => {
  const run = commandOn(await storedUnderOlderRules(['Globex called.', 'mongosh -p Wombat7horse']))
  const [, asOf] = /Globex called[^]*--as-of (\S+)/.exec(run('forget', '--containing', 'GLOBEX').stdout)
  run('add', 'Globex called again.')
  expect(run('forget', '--containing', 'GLOBEX', '--yes', '--as-of', asOf).stdout).toContain('Erased 1')

  expect(run('secrets')).toMatchObject({ status: 1, stdout: expect.stringContaining('mongosh -p Wo••') })
  expect(run('secrets', '--yes').stdout).toContain('Masked 1')
  expect(run('secrets').status).toBe(0)
})
