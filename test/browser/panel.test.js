import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test as plainTest } from 'vitest'
import { SHOP } from '../../lib/cli/demo-script.ts'
import { scratchDir, scratchServer } from '../support/memory.js'
import { storedUnderOlderRules } from '../support/older-rules.js'
import { faultsOf, openPage, test } from '../support/page.js'
import { openPanel as openOn } from '../support/panel.js'

const VIEWS = ['project', 'sessions', 'memories', 'turns', 'try', 'data', 'settings']

const openPanel = (view, { demo = true, dataDir, ...options } = {}) =>
  openOn(view, { demo, config: { dataDir }, ...options })

plainTest('the panel is under 60 KB gzipped', () => {
  const sizes = readdirSync('dist/panel').map((name) => gzipSync(readFileSync(join('dist/panel', name))).length)
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(60_000)
})

for (const [locale, colorScheme, width, demo] of [
  ['en-US', 'light', 1280, true],
  ['zh-CN', 'dark', 390, true],
  ['en-US', 'dark', 390, false],
  ['zh-CN', 'light', 1280, false],
]) {
  test(`every view is accessible and fits: ${locale}, ${colorScheme}, ${width} px, ${demo ? 'full' : 'empty'}`, async () => {
    const { page, go, memory } = await openPanel('', { demo, locale, colorScheme, viewport: { width, height: 800 } })
    const detailed = demo
      ? [`memories?q=pool&ref=${(await memory.search('pool size 12'))[0].ref}`, 'try?q=pool size?']
      : []
    for (const view of [...VIEWS, ...detailed]) {
      await go(view)
      await page.waitForTimeout(250)
      await page.locator('[aria-busy]').first().waitFor({ state: 'detached' })
      expect([view, await faultsOf(page)]).toEqual([view, []])
      expect(await page.locator('main').innerText()).not.toMatch(/undefined|NaN|\[object/)
    }
    expect(await page.locator('html').getAttribute('lang')).toBe(locale.slice(0, 2))
  })
}

test('Turns shows counts and charts, and language and theme are kept', async () => {
  const { page, shows, button, memory } = await openPanel('turns')
  await page.locator('.bars').first().waitFor()
  expect(await page.locator('.figure').first().innerText()).toBe(String((await memory.stats()).records - 3))
  expect(await page.locator('.bars').count()).toBe(2)
  expect(page.url()).not.toContain('token')

  await button('Dark').click()
  await button('中文').click()
  await page.reload()
  await shows('回合')
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark')
})

test('search as you type highlights, filters narrow, and the address holds the view', async () => {
  const { page, rows, shows } = await openPanel('memories')
  await page.getByRole('searchbox').pressSequentially('webho')
  await expect.poll(() => page.locator('mark').first().innerText()).toMatch(/webhook/i)
  await page.getByLabel('Kind').selectOption('tool')
  await expect.poll(rows).toEqual([expect.stringContaining('grep -c')])
  await page.reload()
  await expect.poll(rows).toHaveLength(1)
  await page.goBack()
  await page.getByLabel('Speaker').selectOption('user')
  await expect.poll(rows).toHaveLength(2)
  await page.getByLabel('Workspace').selectOption({ label: '配送调度' })
  await shows('Nothing matches. Try other words')
})

test('the timeline pages, and so does large tool output', async () => {
  const { page, rows, shows, go, memory } = await openPanel('memories')
  await expect.poll(rows).toHaveLength(40)
  await page.getByRole('link', { name: 'Next page' }).click()
  await shows('Add gift cards to the cart')
  await page.getByRole('link', { name: 'Next page' }).click()
  await shows('Set up staging for the shop')

  await go(`memories?ref=${(await memory.search('keeps the total', { source: 'tool' }))[0].ref}`)
  const reader = page.getByRole('region', { name: 'Original' })
  await shows('Run the checkout tests', reader)
  await reader.getByRole('button', { name: 'Next page' }).click()
  await shows(/^8,000 – 16,000/, reader)
})

test('the reader shows a chain, and can copy, pin, retract, reinstate and correct', async () => {
  const { page, shows, button, memory } = await openPanel('memories?q=pool size')
  await page.getByRole('link', { name: /to 12/ }).click()
  await shows('Corrections, newest first')
  await button(/^Copy/).click()
  const ref = await page.evaluate(() => navigator.clipboard.readText())
  for (const [action, undo] of [
    ['Pin', 'Unpin'],
    ['Mark outdated', 'Restore'],
    ['Still true', 'Let corrections apply'],
  ]) {
    await button(action).click()
    if (action === 'Mark outdated') await button(action, page.getByRole('dialog')).click()
    await button(undo).waitFor()
  }
  expect((await memory.read(ref)).record).toMatchObject({ pinned: true, retracted: true, supersededBy: null })

  await page
    .getByRole('link', { name: /now 30/ })
    .first()
    .click()
  await button('Pin').waitFor()
  await button('Correct').click()
  await page.getByLabel('What holds now').fill('The pool holds 64 connections.')
  await button('Save').click()
  await button('Correct', page.getByRole('dialog')).click()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  await shows('The pool holds 64 connections.')
  expect(await memory.ask('What is our database pool size?', { workspace: SHOP })).toContain('64 connections')
})

test('search, select three, see the preview with what repeats them, and forget', async () => {
  const { page, button, shows, memory } = await openPanel('memories?q=pool size&role=user')
  await memory.talk(['Any news?', 'The database pool size is now 30, for the winter sale.'])
  const before = (await memory.condition()).records
  for (const name of [/is 5/, /to 12/, /now 30/]) await page.getByRole('checkbox', { name }).check()
  await button('Forget selected (3)').click()
  const dialog = page.getByRole('dialog')
  await shows("DSH's own session log", dialog)
  expect(await dialog.getByRole('checkbox', { name: /winter sale/ }).isChecked()).toBe(true)
  expect(await faultsOf(page)).toEqual([])
  expect((await memory.condition()).records).toBe(before)
  await button('Forget 3 entries and 1 passage').click()
  await shows('Forgot 3 entries and 1 passage.')
  expect((await memory.condition()).records).toBe(before - 4)
})

test('a session, a workspace and a date range are forgotten the same way', async () => {
  const { page, button, shows, go, memory } = await openPanel('memories')
  const day = new Date(Date.now() - 10 * 86_400_000).toISOString().slice(0, 10)
  for (const filter of [{ session: 'demo-0' }, { to: day }, { workspace: SHOP }]) {
    await go(`memories?${new URLSearchParams(filter)}`)
    await button('Forget all in this filter').click()
    await button(/^Forget [1-9]\d* entries/).click()
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    await shows('Nothing matches.')
  }
  expect((await memory.workspaces()).map(({ label, entries }) => [label, entries > 0])).toEqual([['配送调度', true]])
})

test('notes, standing slots, reminders and synonyms can be written and changed', async () => {
  const { page, button, shows, go, memory } = await openPanel('project', { demo: false, tolerated: /status of 400/ })
  await page.getByLabel('Note', { exact: true }).fill('Answer briefly.')
  await page.getByLabel('Shown').selectOption('rules')
  await button('Add a note').click()
  await button('Edit').click()
  await page.getByLabel('What holds now').fill('Answer at length. '.repeat(100))
  await button('Save').click()
  await shows('had no room')
  expect((await memory.recent({ source: 'note' })).records[0]).toMatchObject({ note: { slot: 'rules' }, chars: 1800 })

  await go('settings')
  await page.getByRole('checkbox', { name: /^danger/ }).click()
  await page.getByLabel('Trigger').fill('(')
  await page.getByLabel('Reminder', { exact: true }).fill('Ask first.')
  await button('Add reminder').click()
  await shows(/^Trigger.*: is not a valid/)
  await page.getByLabel('Trigger').fill('prod db')
  await button('Add reminder').click()
  await shows('Ask first.')
  await page.getByLabel('Words, with commas').fill('checkout，收银台')
  await button('Add synonyms').click()
  await shows('checkout = 收银台')
  expect((await memory.rules()).filter(({ enabled }) => !enabled)).toMatchObject([{ id: 'danger' }])
})

test('a backup is downloaded and imported elsewhere; workspaces are labelled and excluded', async () => {
  const source = await openPanel('data')
  await source.memory.record({ id: 'big' }, [
    { id: 'big', role: 'tool', text: 'x '.repeat(400_000) + '字'.repeat(150_000) },
  ])
  const path = join(scratchDir(), 'memory.jsonl')
  const [download] = await Promise.all([
    source.page.waitForEvent('download'),
    source.page.getByRole('link', { name: 'JSON Lines' }).click(),
  ])
  await download.saveAs(path)

  const { page, shows, button, memory } = await openPanel('data', { demo: false, tolerated: /status of 400/ })
  await page.getByLabel('Choose a file to import').setInputFiles(path)
  await shows(/^Taken: \d+ × messages/)
  expect((await memory.condition()).records).toBe((await source.memory.condition()).records)
  writeFileSync(path, '{not a backup')
  await page.getByLabel('Choose a file to import').setInputFiles(path)
  await shows('Cannot import this file: line 1')

  await page.getByLabel(`Label of ${SHOP}`).fill('Harbour')
  await page.keyboard.press('Tab')
  await page.keyboard.press('Space')
  await expect.poll(async () => (await memory.workspaces())[0]).toMatchObject({ label: 'Harbour', excluded: true })
  await button('Rebuild').click()
  await shows('Finished.', page.getByRole('status'))
})

test('markup in a memory stays text in every view', async () => {
  const { page, shows, go, memory } = await openPanel('project', { demo: false })
  const markup = '<img src=x onerror="document.title=1"><i>banner</i>'
  const [id] = await memory.talk([`Our banner is ${markup}`], { workspace: '/work/<i>', daysAgo: 0.1 })
  await memory.remember({ text: markup, pinned: true })
  const session = { id: 's', workspace: '/work/<i>' }
  const blocks = await memory.prepareTurn({
    session,
    question: 'banner?',
    context: { messageIds: [], shown: '<memory kind="band"><memory kind="standing">' },
  })
  await memory.saveReceipt({ session, messageId: 'q', time: 1, milliseconds: 1, blocks })
  for (const view of ['project', `memories?q=banner&ref=${id}`, 'turns', 'try?q=our banner?', 'sessions']) {
    await go(view)
    await page.waitForTimeout(200)
    await shows('<img src=x')
    expect(await page.locator('main img, main i').count()).toBe(0)
  }
})

test('an entry can be found and forgotten by keyboard alone', async () => {
  const { page, memory, rows } = await openPanel('project')
  async function tabTo(name) {
    for (let presses = 0; presses < 80; presses++) {
      await page.keyboard.press('Tab')
      const label = await page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.innerText)
      if (name.test(label)) return
    }
    throw new Error(`Tab never reached ${name}`)
  }
  await tabTo(/^Memories$/)
  await page.keyboard.press('Enter')
  await tabTo(/^Search everything$/)
  await page.keyboard.type('Luhn digit')
  await expect.poll(rows).toHaveLength(2)
  for (const name of [/^You\s[^]*Luhn/, /^Forget$/, /^Forget 1 entry and 1 passage$/]) {
    await tabTo(name)
    await page.keyboard.press('Enter')
    await page.waitForTimeout(400)
  }
  await expect.poll(() => memory.search('digit')).toEqual([])
})

test('a broken store and a lost server each say what to do', async () => {
  const dataDir = scratchDir()
  writeFileSync(join(dataDir, 'memory.db'), 'not a database, only some words')
  const page = await openPage((await scratchServer({ dataDir })).url, { tolerated: /Failed to load resource/ })
  await page.getByText('Turns go on meanwhile').waitFor()
  expect(await page.getByRole('alert').first().innerText()).toContain('Move it away, then import a backup')
  await page.route('**/*', (route) => route.abort())
  await page.getByText('this page reconnects by itself').waitFor()
  expect(await faultsOf(page)).toEqual([])
})

test('everything that has a text is forgotten in one step, but for what arrived after the preview', async () => {
  const { button, shows, memory } = await openPanel('memories?q=globex', { demo: false })
  await memory.talk(['I have an interview at Globex.', 'Good luck at GLOBEX.', 'Thanks.'])
  await button('Forget everything that has “globex”').click()
  await button('Forget 2 entries').waitFor()
  await memory.talk(['Globex called.'], { daysAgo: 0 })
  await button('Forget 2 entries').click()
  await shows('Forgot 2 entries.')
  expect(await memory.texts()).toEqual(['Globex called.', 'Thanks.'])
})

test('a fact that alone has a text is named before it is hidden, and before it is forgotten', async () => {
  const { page, button, shows, memory } = await openPanel('memories?q=package manager', { demo: false })
  const fact = { statement: 'The package manager is pnpm.', quote: 'We use pnpm.' }
  await memory.teach(['We use pnpm.', 'Understood.'], { facts: [fact] })
  const dialog = page.getByRole('dialog')
  await button(/^Hide every sentence/).click()
  await shows(`This fact has the phrase, and is withheld: ${fact.statement}`, dialog)
  await button('Cancel', dialog).click()
  await button(/^Forget everything/).click()
  await shows(`This fact has the text, and is erased too: ${fact.statement}`, dialog)
  await button('Forget', dialog).click()
  await expect.poll(async () => (await memory.facts()).facts).toEqual([])
})

test("a day is the browser's own, in the list and in the forgetting", async () => {
  const view = 'memories?from=2026-03-05&to=2026-03-05'
  const { button, shows, rows, memory } = await openPanel(view, { demo: false, timezoneId: 'Pacific/Kiritimati' })
  await memory.talk(['That morning.'], { time: Date.parse('2026-03-05T01:00+14:00') })
  await memory.talk(['The next morning.'], { time: Date.parse('2026-03-06T01:00+14:00') })
  await expect.poll(rows, { timeout: 10_000 }).toEqual(['That morning.'])
  await button('Forget all in this filter').click()
  await button('Forget 1 entry').click()
  await shows('Forgot 1 entry.')
  expect(await memory.texts()).toEqual(['The next morning.'])
})

test('what may be a secret in older text is listed, and masked on one confirmation', async () => {
  const dataDir = await storedUnderOlderRules(['mongosh -p Wombat7horse'])
  const { page, button, shows, memory } = await openPanel('data', { demo: false, dataDir })
  await shows('mongosh -p Wo••')
  expect(await faultsOf(page)).toEqual([])
  await button('Mask in 1 entry').click()
  await shows('Masked 1 secret.')
  expect(await memory.texts()).toEqual(['mongosh -p [secret]'])
})
