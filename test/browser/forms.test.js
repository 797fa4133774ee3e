// Changing things in the panel, and what it does when that goes wrong.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, onTestFinished } from 'vitest'
import { startServer } from '../../lib/cli/serve.ts'
import { resolveConfig } from '../../lib/config.ts'
import { scratchFile } from '../support/files.js'
import { scratchDir, scratchEmbedder, WORKSPACE } from '../support/memory.js'
import { openPage, test } from '../support/page.js'
import { openPanel } from '../support/panel.js'

const FAILED_REQUEST = /Failed to load resource/
const noteBox = (page) => page.getByLabel('Note', { exact: true })

test('a change that has no effect, or an unseen one, says so', async () => {
  const { page, button, shows, go, memory } = await openPanel('project', {
    config: { workspaceLabels: { [WORKSPACE]: 'Named' } },
  })
  const [long] = await memory.talk(['word '.repeat(900)])
  await memory.setRecording({ workspace: WORKSPACE, on: false })
  const status = page.getByRole('status')

  await noteBox(page).fill('The freeze is on.')
  await page.getByLabel('Last day').fill('2020-01-01')
  await button('Add a note').click()
  await shows('Its last day has passed', status)
  await noteBox(page).fill('Use the blue logo.')
  await page.getByLabel('Holds in').selectOption(WORKSPACE)
  await button('Add a note').click()
  await shows('That workspace is off the record', status)

  await go(`memories?ref=${long}`)
  await button('Pin').click()
  await shows('had no room', status)
  await go('data')
  await shows('Label set in the config')
  expect(await page.getByLabel(`Label of ${WORKSPACE}`).isDisabled()).toBe(true)
})

test('input stays while turns arrive and the server restarts, and the view then shows the new config', async () => {
  const dataDir = scratchDir()
  let server = await startServer(resolveConfig({ dataDir }), 0)
  onTestFinished(() => server.close())
  const talk = (workspace, count) =>
    server.memory.record(
      { id: workspace, workspace },
      Array.from({ length: count }, (_, at) => ({ id: workspace + at, role: 'user', text: `Line ${at}.` })),
    )
  await talk('/work/one', 2)
  await talk('/work/two', 1)
  await server.memory.remember({ text: 'Old wording.' })
  const page = await openPage(`${server.url}#/project`, { tolerated: FAILED_REQUEST })
  await noteBox(page).fill('Half a thought')
  const place = page.getByRole('complementary').getByLabel('Holds in')
  await place.selectOption('/work/two')
  await page.getByRole('button', { name: 'Edit' }).click()
  await page.getByLabel('What holds now').fill('New wording')

  await talk('/work/a-new-one', 5)
  await talk('/work/two', 9)
  await place.getByText('a-new-one').waitFor({ state: 'attached' })
  await server.close()
  await page.getByText('this page reconnects by itself').waitFor()
  server = await startServer(
    resolveConfig({ dataDir, workspaceLabels: { '/work/one': 'Relabelled' } }),
    Number(new URL(server.url).port),
  )
  await place.getByText('Relabelled').waitFor({ state: 'attached' })
  const inputs = [noteBox(page), place, page.getByLabel('What holds now')]
  expect(await Promise.all(inputs.map((input) => input.inputValue()))).toEqual([
    'Half a thought',
    '/work/two',
    'New wording',
  ])
})

test('a view whose request failed once loads again by itself', async () => {
  const { page, go, shows, memory } = await openPanel('try', { tolerated: FAILED_REQUEST })
  await memory.talk(['Our mascot is Pemberton.'])
  await page.waitForTimeout(3000)
  await page.route('**/recent?*', (route) => route.abort(), { times: 1 })
  await go('memories')
  await shows('Not available for now.')
  await shows('Our mascot is Pemberton.')
})

test('a double click on Add or Save makes one note', async () => {
  const { page, button, shows, memory } = await openPanel('project')
  await page.route(/\/(?:add|correct)$/, (route) => setTimeout(() => void route.continue(), 300))
  await noteBox(page).fill('First.')
  await button('Add a note').dblclick()
  await button('Edit').click()
  await page.getByLabel('What holds now').fill('Second.')
  await button('Save').dblclick()
  await shows('Second.', page.locator('.statement'))
  expect(await memory.texts()).toEqual(['Second.', 'First.'])
})

test('in Chinese, a bad form, a locked store, a long search and an import report are in Chinese, once', async () => {
  const { page, button, shows, go, memory } = await openPanel('settings', {
    locale: 'zh-CN',
    tolerated: FAILED_REQUEST,
  })
  await page.getByLabel('词语，用逗号分隔').fill('只有一个')
  await button('添加同义词').click()
  await shows('词语，用逗号分隔：至少需要 2 项')

  await go(`memories?q=${'长'.repeat(20_000)}`)
  await shows('这段文字太长')
  await go('data')
  const row = { type: 'note', id: 'n', time: Date.now(), text: '长'.repeat(900), pinned: true }
  await page.getByLabel('选择要导入的文件').setInputFiles(scratchFile('notes.jsonl', JSON.stringify(row)))
  await shows('已导入：1 × 笔记')
  await shows('常驻或置顶笔记')

  const other = new Database(join(memory.dataDir, 'memory.db')).exec('begin immediate')
  onTestFinished(() => other.close())
  await memory.remember({ text: 'x' }).catch(() => {})
  await go('project')
  await shows('被另一个进程锁住了')
  expect(await page.getByRole('alert').allInnerTexts()).toEqual([
    expect.stringMatching(/请关闭那个程序[^]*对话不受影响/),
  ])
})

test('a damaged store is named once, above every view', async () => {
  const dataDir = scratchDir()
  writeFileSync(join(dataDir, 'memory.db'), 'not a database, only some words')
  const { page, go, shows } = await openPanel('project', {
    config: { dataDir },
    locale: 'zh-CN',
    tolerated: FAILED_REQUEST,
  })
  for (const view of ['project', 'turns']) {
    await go(view)
    await shows('暂时无法显示')
    expect(await page.getByRole('alert').allInnerTexts()).toEqual([expect.stringContaining('已损坏')])
  }
})

test('the report of an import outlasts leaving Data, and has true counts and causes', async () => {
  const { page, go, shows } = await openPanel('data', { tolerated: FAILED_REQUEST })
  const choose = (path) => page.getByLabel('Choose a file to import').setInputFiles(path)
  await choose('assets/icon.png')
  await shows('it is not a backup, JSON Lines, a memory card')

  await page.route('**/import*', (route) => setTimeout(() => void route.continue(), 1000))
  await choose(scratchFile('memory-card.json', JSON.stringify({ records: [{ id: 'a', text: 'Undated.' }] })))
  await go('turns')
  await shows('The import has finished.')
  await go('data')
  await expect
    .poll(() => page.locator('.report li').allInnerTexts())
    .toEqual(['Taken: 1 × notes', expect.stringMatching(/given the card's own: 1/)])
})

test('settings are changed without the config, which comes first where it speaks', async () => {
  const embedder = await scratchEmbedder()
  const { page, card, button, shows, memory } = await openPanel('settings', {
    config: { bandTokens: 300 },
    tolerated: FAILED_REQUEST,
  })
  const budgets = card('Budgets and language')
  await shows('Set in the config', budgets)
  expect(await page.getByLabel('Band, in tokens').isDisabled()).toBe(true)
  await page.getByLabel('Recall, in tokens').fill('5')
  await button('Save', budgets).click()
  await shows('Recall, in tokens: must be at least 100')
  await page.getByLabel('Recall, in tokens').fill('250')
  await page.getByLabel('Language for the model').selectOption('zh')
  await page.getByLabel('Recall, in tokens').press('Enter')
  await page.getByLabel('Give learned rules').click()
  await expect
    .poll(() => memory.config())
    .toMatchObject({ recallTokens: 250, bandTokens: 300, language: 'zh', suggestRules: false })

  await page.getByLabel('Address').fill(embedder.config.url)
  await page.getByLabel('Model', { exact: true }).fill('stand-in')
  await button('Test the connection').click()
  await shows(/^Connected/)
  expect((await memory.config()).embeddings).toBeUndefined()
  await button('Save', card('Recall by meaning')).click()
  await shows(`are sent to ${embedder.config.url}`)
  await button('Switch off').click()
  await page.getByLabel('Read new conversations').click()
  await shows('sends nothing over the network')
})

test('a half-typed date is refused, and Escape leaves a revision with the focus on its button', async () => {
  const { page, button, shows, memory } = await openPanel('project', {
    prepare: (store) => store.remember({ text: 'Releases are on Thursdays.' }),
  })
  await button('Edit').click()
  const form = page.locator('form').filter({ has: page.getByLabel('What holds now') })
  await form.locator('[type=date]').pressSequentially('12')
  await button('Save', form).click()
  await shows(/not in a form that is understood/, form)
  await page.getByLabel('What holds now').press('Escape')
  await expect.poll(() => page.evaluate(() => document.activeElement.textContent.trim())).toBe('Edit')
  expect(await memory.texts()).toEqual(['Releases are on Thursdays.'])
})
