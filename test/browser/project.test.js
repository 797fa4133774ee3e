// The Project page.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { scratchDir, WORKSPACE } from '../support/memory.js'
import { faultsOf, test } from '../support/page.js'
import { openPanel } from '../support/panel.js'

const RULES = ['Never add comments.', 'Always use <b>pnpm</b>.', 'Never commit to trunk.']

async function openProject({ workspace = WORKSPACE, ...options } = {}) {
  const facts = RULES.map((text) => ({ kind: 'rule', statement: text, quote: text }))
  const script = { facts, handover: { done: 'Agreed how to work.', open: 'The linter.' } }
  const prepare = (memory) => memory.teach([RULES.join(' '), 'Understood.'], script, { workspace })
  const panel = await openPanel('project', { prepare, ...options })
  return { ...panel, line: (text) => panel.page.locator('.belief').filter({ hasText: text }) }
}

test("a line is kept, edited or marked wrong, a new session's blocks follow, and each can be undone", async () => {
  const { page, button, shows, line, memory } = await openProject()
  const given = (kind) => async () => (await memory.turn())[kind].match(/comments|pnpm|trunk|explains/g)
  await button('Keep', line('pnpm')).click()
  await button('Wrong', line('trunk')).click()
  await button('Undo', page.getByRole('region', { name: 'Rules' })).waitFor()
  await button('Edit', line('comments')).click()
  expect(await faultsOf(page)).toEqual([])
  await page.getByLabel('In your words').fill('Code explains itself.')
  await button('Save').click()
  await expect.poll(given('standing')).toEqual(['pnpm', 'explains'])
  expect(await given('brief')()).toBeNull()

  for (const text of ['pnpm', 'trunk', 'explains']) await button('Undo', line(text)).click()
  await expect.poll(given('brief')).toHaveLength(3)
  await shows(RULES[1])
})

test('a line opens to its words, the page is searched, and a fact can be erased', async () => {
  const { page, button, shows, line, memory } = await openProject()
  await shows('Still open: The linter.')
  await page.getByRole('searchbox').fill('TRUNK')
  await expect.poll(() => page.locator('.statement').allInnerTexts()).toEqual([RULES[2]])
  await line('trunk').locator('summary').click()
  await page.getByRole('link', { name: `You: “${RULES[2]}”` }).click()
  await shows('Understood.', page.locator('.reader'))
  await page.goBack()
  await line('trunk').locator('summary').click()
  await button('Erase').click()
  await expect.poll(async () => (await memory.factStatus()).facts).toBe(2)
})

test('the lines that are picked are shared, after the diff', async () => {
  const workspace = scratchDir()
  const { page, button, shows, line } = await openProject({ workspace })
  await button('Share to AGENTS.md…').click()
  await line('trunk').getByRole('checkbox').check()
  await button('Share 1 line…').click()
  await shows(`+ - ${RULES[2]}`, page.getByRole('dialog'))
  expect(await faultsOf(page)).toEqual([])
  await button('Add to the file').click()
  await shows('in AGENTS.md', line('trunk'))
  expect(readFileSync(join(workspace, 'AGENTS.md'), 'utf8').match(/^- .*/gm)).toEqual([`- ${RULES[2]}`])
})

test("the assistant's proposal is accepted by keyboard, in Chinese", async () => {
  const { page, button, memory } = await openProject({ locale: 'zh-CN' })
  const { record } = await memory.remember({ text: '端口是 81。', workspace: WORKSPACE })
  await memory.rememberAsAssistant({ text: '端口是 82。', replaces: record.ref }, WORKSPACE)
  await button('接受').waitFor()
  await page.getByRole('searchbox').focus()
  while ((await page.evaluate(() => document.activeElement.textContent.trim())) !== '接受')
    await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await expect.poll(async () => (await memory.turn()).brief.match(/8\d。/g)).toEqual(['82。'])
})

test('a long note is edited whole, and can be unpinned and moved', async () => {
  const { page, button, line, memory } = await openProject()
  const text = `Checklist: ${'look twice, '.repeat(500)}done.`
  await memory.remember({ text, pinned: true })
  await button('Edit', line('Checklist')).click()
  const form = page.locator('.belief form')
  await expect.poll(() => form.getByLabel('What holds now').inputValue()).toBe(text)
  await form.getByLabel('Shown').selectOption({ label: 'As an ordinary note' })
  await form.getByLabel('Holds in').selectOption(WORKSPACE)
  await button('Save').click()
  await expect
    .poll(async () => (await memory.project()).lines[0].entry)
    .toMatchObject({ pinned: false, workspace: WORKSPACE })
})

test('a field that is saved in a stale Settings tab leaves the others alone', async () => {
  const { page, card, button, api, memory } = await openPanel('settings')
  await page.getByLabel('Recall, in tokens').fill('250')
  await api.post('/settings', { bandTokens: 333 })
  await button('Save', card('Budgets and language')).click()
  await expect.poll(() => memory.config()).toMatchObject({ recallTokens: 250, bandTokens: 333 })
})

test('with autoCapture off, an empty page does not promise that talking will fill it', async () => {
  const { page, shows } = await openPanel('project', { config: { autoCapture: false } })
  await shows('autoCapture is off')
  expect(await page.locator('main').innerText()).not.toContain('Talk to your agent')
})

test('a guard is added with the calls that it would have stopped, and is switched off from its receipt', async () => {
  const { page, button, shows, go, line, memory } = await openProject()
  const session = { id: 's', workspace: WORKSPACE }
  const calls = ['git commit -m x', 'git status'].map((command) => ({
    id: command,
    role: 'tool',
    tool: 'bash',
    text: `bash(${JSON.stringify({ command })})`,
  }))
  await memory.record(session, calls)
  await line('trunk').locator('summary').click()
  await button('Add a guard').click()
  await page.getByLabel('Commands that begin with').fill('git commit')
  await page.keyboard.press('Tab')
  await shows('It matches 1 of the last 2 calls here.')
  expect(await faultsOf(page)).toEqual([])
  await button('Save').click()
  await shows('guards', line('trunk'))

  const [guard] = (await memory.guards(session)).guards
  const blocks = [{ kind: 'guard', text: guard.line, tokens: 9, items: [guard.item] }]
  await memory.saveReceipt({ session, messageId: calls[0].id, time: Date.now(), milliseconds: 0, blocks })
  await go('turns')
  await button('Switch the guard off').click()
  await button('Switch the guard on').waitFor()
  expect((await memory.guards(session)).guards).toEqual([])
})
