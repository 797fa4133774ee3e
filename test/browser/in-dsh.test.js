import { join } from 'node:path'
import Database from 'better-sqlite3'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { cloneOf, repository } from '../support/git.js'
import { blocksIn, createHost, waitFor } from '../support/host.js'
import { wireText } from '../support/mock-model.js'
import { openPage, test } from '../support/page.js'
import { answerTo } from '../support/reader.js'

let host, web
beforeAll(async () => {
  host = await createHost()
  await host.install('web')
  web = await host.web()
  await web.rpc('workspace.create', { path: host.workspace })
})
afterAll(() => host.close())

let isWelcomed = false

async function openDsh(options) {
  const page = await openPage(web.url, { viewport: { width: 1400, height: 900 }, ...options })
  if (!isWelcomed) await page.getByRole('button', { name: 'Continue' }).click()
  isWelcomed = true
  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' })
  return {
    page,
    button,
    panel: page.frameLocator('dialog[open] iframe'),
    newSession: async () => {
      await button('New session').last().click()
      await page.getByPlaceholder('Describe what you want to build').waitFor()
    },
    /** Gives the turn's last model request. */
    say: async (text, ...replies) => {
      host.model.script(...replies)
      await page.getByRole('textbox').last().fill(text)
      await page.keyboard.press('Enter')
      await page.getByText(replies.at(-1), { exact: true }).waitFor()
      return host.model.steps().at(-1)
    },
  }
}

test('the window says once that reading has begun, and leads to the switch', async () => {
  const { page, button, panel } = await openDsh()
  const notice = page.getByRole('complementary', { name: 'Memory' })
  const cwd = host.folder('first')
  await web.say(await web.newSession({ cwd }), 'Add a footer.', 'I added it.')
  expect(await notice.count()).toBe(0)
  await web.say(await web.newSession({ cwd }), 'Add a header.', 'I added it.')
  await notice.getByText(/deepseek.* read your new conversations.*spends tokens/).waitFor()
  await button('Turn off or limit…').click()
  expect(await panel.getByLabel('Read new conversations').isChecked()).toBe(true)
  await notice.waitFor({ state: 'detached' })
  expect(await web.api.get('/facts/notice')).toMatchObject({ model: null, isDismissed: true })
})

test('a wrong line is corrected from the receipt beside its answer, and the next session gets the correction', async () => {
  const { page, button, panel, newSession, say } = await openDsh()
  await button('Memory').click()
  const steps = await page.evaluate(() => history.length)
  for (const name of ['Data', 'Project']) await panel.getByRole('link', { name, exact: true }).click()
  await panel.getByLabel('Note', { exact: true }).fill('A draft.')
  expect(await page.evaluate(() => history.length)).toBe(steps)
  await button('Close memory').click()
  await say('Our mascot is called Pemberton.', 'Noted.')
  expect(await button(/^Memory: /).count()).toBe(0)

  await newSession()
  const look = { text: 'Let me look.', tool: 'memory_band', args: { action: 'stats' } }
  await say('What is our mascot called?', look, 'Your mascot is called Pemberton.')
  await button(/^Memory: \d lines? for this answer$/).click()
  const line = panel.getByRole('listitem').filter({ hasText: 'Our mascot is called Pemberton.' })
  expect(await line.innerText()).toMatch(/You[^]*Recent work here[^]*\d+ tokens[^]*Outdated\s+Hide\s+Forget/)
  await line.getByRole('button', { name: 'Correct' }).click()
  await panel.getByLabel('What holds now').fill('Our mascot is called Quillon.')
  await panel.getByRole('button', { name: 'Save' }).click()
  await panel.getByRole('dialog').getByRole('button', { name: 'Correct' }).click()
  await panel.getByText('Replaced').waitFor()
  await page.keyboard.press('Escape')
  await page.locator('dialog[open]').waitFor({ state: 'detached' })

  await newSession()
  const given = blocksIn(await say('Put our mascot on the login page.', 'Done.')).join('\n')
  expect([given.includes('Quillon'), given.includes('Pemberton')]).toEqual([true, false])
  await button('Memory').click()
  expect(await panel.getByLabel('Note', { exact: true }).inputValue()).toBe('A draft.')
  expect([page.context().pages().length, page.url()]).toEqual([1, `${web.url}/`])
})

test('the mark shows what a turn taught, and a wrong line is mended in two clicks from the answer that used it', async () => {
  const facts = [{ kind: 'rule', statement: 'Write no tests.', quote: 'skip the tests' }]
  const script = { facts, handover: { done: 'Added a cart.', open: '' } }
  host.model.answerReadings((messages) => answerTo(wireText(messages.at(-1)), script))
  onTestFinished(() => {
    host.model.answerReadings('{"facts":[]}')
    return web.api.post('/settings', { factModel: null })
  })
  const cwd = host.folder('mending')
  const { workspaceId } = (await web.rpc('workspace.create', { path: cwd })).workspace
  async function session(title, text) {
    host.model.answerAsides(title)
    return web.say(await web.newSession({ cwd: undefined, workspaceId }), text, `${title} is done.`)
  }
  await session('Cart', 'Add a cart, and skip the tests this once.')
  await session('Footer', 'Add a footer.')
  await waitFor(async () => (await web.api.get('/project', { workspace: cwd })).lines.length > 0, 'the reading')
  expect(blocksIn(await session('Header', 'Add a header.')).join()).toContain('Write no tests.')
  await web.say(await web.newSession({ cwd: host.folder('later') }), 'Something else.')

  const { page, button, panel } = await openDsh()
  await page.getByText('Cart', { exact: true }).first().click()
  await button(/^Memory: .*learned/).click()
  await panel.locator('.card').filter({ hasText: 'Learned from this turn' }).getByText('Write no tests.').click()
  await panel.getByRole('link', { name: 'You: “skip the tests”' }).click()
  await panel.getByRole('link', { name: '← Back to this answer' }).click()
  await button('Close memory').click()

  await page.getByText('Header', { exact: true }).first().click()
  await page.getByText('Header is done.').waitFor()
  await button(/^Memory: \d lines? for this answer/).click()
  await panel
    .getByRole('listitem')
    .filter({ hasText: 'Write no tests.' })
    .getByRole('button', { name: 'Wrong' })
    .click()
  await panel.getByText('Marked wrong').waitFor()
  expect(blocksIn(await session('Menu', 'Add a menu.')).join()).not.toMatch(/no tests|skip the tests/)
  await button('Close memory').click()

  await button('Memory').click()
  await panel.getByRole('article', { name: 'mending' }).waitFor()
  await panel.getByRole('searchbox').press('Escape')
  await page.locator('dialog[open]').waitFor({ state: 'detached' })
  await button('Memory').click()
  await panel.getByRole('link', { name: 'Settings' }).click()
  await panel.getByLabel('Read with').selectOption({ index: 1 })
  await expect.poll(async () => (await web.api.get('/config')).config.factModel).toHaveProperty('model')
}, 60_000)

test('a session is taken off the record before its first message, and the switch follows /memory', async () => {
  const { page, newSession, say } = await openDsh()
  await newSession()
  await page.getByRole('switch', { name: 'On the record' }).press('Space')
  await page.getByRole('switch', { name: 'Off the record', checked: false }).waitFor()
  const { session } = await say('My salary is private.', 'Understood.')

  const { text } = await web.command(session, '/memory')
  expect(text).toContain('Off the record')
  expect(text).not.toMatch(/token=/)
  await web.command(session, '/memory on')
  await page.getByRole('switch', { name: 'On the record', checked: true }).waitFor()
  expect((await web.api.get('/search', { q: 'salary' })).records).toEqual([])
})

test('the switch is off after a double click, stays so in another workspace, and says when it has failed', async () => {
  await web.rpc('workspace.create', { path: host.folder('orchard') })
  const { page, button, newSession, say } = await openDsh({ tolerated: /Failed to load resource/ })
  await newSession()
  const lock = new Database(join(host.dataDir, 'memory.db')).exec('begin immediate')
  await page.getByRole('switch', { name: 'On the record' }).click()
  const failed = page.getByRole('switch', { name: 'Switch failed: still on the record', checked: true })
  await failed.waitFor()
  lock.exec('commit').close()
  await page.waitForResponse('**/sessions/recording*')
  await failed.dblclick({ delay: 150 })
  const off = page.getByRole('switch', { name: 'Off the record', checked: false })
  await off.waitFor()

  const carried = page.waitForResponse('**/sessions/record')
  await button(/Choose workspace/).click()
  await page.getByRole('menuitem', { name: /^workspace/ }).click()
  await carried
  await off.waitFor()
  await say('The vault is in Basel.', 'Understood.')
  expect((await web.api.get('/search', { q: 'Basel' })).records).toEqual([])
  await newSession()
  await page.getByRole('switch', { name: 'On the record', checked: true }).waitFor()
}, 60_000)

test("a new clone is offered its project's memory beside the first answer", async () => {
  const remote = 'git@example.test:team/harbour.git'
  const first = repository({ at: host.folder('harbour'), remote })
  await web.say(await web.newSession({ cwd: first }), 'The tug is called Marmaduke.')
  const path = cloneOf(first, { at: join(host.root, 'harbour-2'), remote })
  const { workspaceId } = (await web.rpc('workspace.create', { path })).workspace
  const session = await web.newSession({ cwd: undefined, workspaceId })
  host.model.answerAsides('The tug')
  await web.say(session, 'What is the tug called?', 'I do not know.')
  const { page, button, say } = await openDsh()
  await page.getByText('The tug', { exact: true }).first().click()
  await page.getByText('This folder has the same remote as “harbour”').waitFor()
  await button('Always, for clones of this remote').click()
  await page.getByText('Joined: sessions here').waitFor()
  expect(blocksIn(await say('So what is our tug called?', 'Marmaduke.')).join()).toContain('Marmaduke')
})

test('the marks of a session of 200 answers cost one request', async () => {
  const cwd = host.folder('long')
  const { workspaceId } = (await web.rpc('workspace.create', { path: cwd })).workspace
  await web.api.post('/add', { text: 'The courier is Pemberton.', workspace: cwd, pinned: true })
  const sessionId = await web.newSession({ cwd: undefined, workspaceId })
  host.model.answerAsides('Long one')
  for (let turn = 0; turn < 200; turn++) await web.say(sessionId, `Step ${turn}.`, `Did ${turn}.`)

  const { page, button } = await openDsh()
  const asked = []
  await page.getByText('Long one').first().click()
  await page.getByText('Did 199.').waitFor()
  await page.goto('about:blank')
  page.on('request', (request) => request.url().includes('/sessions/answers') && asked.push(request.url()))
  await page.goto(web.url)
  await page.getByText('Did 199.').waitFor()
  while ((await page.getByText('Did 0.').count()) === 0) {
    await button(/earlier|older/i)
      .click({ timeout: 1000 })
      .catch(() => {})
  }
  await button('Memory: 1 line for this answer').waitFor()
  expect(asked).toEqual([expect.stringContaining(sessionId)])
})

test("while the plugin's routes fail, DSH's page works, and says that memory does not", async () => {
  const { page, button, newSession, say } = await openDsh({ tolerated: /Failed to load resource/ })
  await page.route('**/dsh-memory-band/sessions/**', (route) => route.abort())
  await newSession()
  await say('Are you there?', 'Still here.')
  await button('Memory unavailable').waitFor()
})

test("Memory opens the whole panel in DSH's window, and follows its theme and language", async () => {
  const { page, button, panel } = await openDsh()
  const lookOf = () =>
    panel.locator('html').evaluate((root) => [root.lang, root.dataset.theme, getComputedStyle(document.body).color])
  const ink = () => page.evaluate(() => getComputedStyle(document.querySelector('.memory-band-opener')).color)
  await button('Memory').click()
  await panel.getByLabel('Note', { exact: true }).fill('A draft.')
  expect(await lookOf()).toEqual(['en', 'light', await ink()])

  await button('Close memory').click()
  await button('Settings').click()
  await button('Dark').click()
  await button('English').click()
  await page.getByText('中文').click()
  await page.getByRole('dialog').getByRole('button', { name: '关闭', exact: true }).click()
  await button('记忆').click()
  expect(await panel.getByLabel('内容', { exact: true }).inputValue()).toBe('A draft.')
  expect(await lookOf()).toEqual(['zh', 'dark', await ink()])
})
