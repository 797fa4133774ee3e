// Correct, Outdated, Hide and Forget from the panel inside the real DSH, judged by a new session's request.
import { afterAll, beforeAll, expect } from 'vitest'
import { openMemory } from '../../lib/memory.ts'
import { blocksIn, createHost } from '../support/host.js'
import { withHelpers } from '../support/memory.js'
import { openPage, test } from '../support/page.js'

let host, web, memory
let isWelcomed = false

beforeAll(async () => {
  host = await createHost()
  await host.install('web')
  web = await host.web()
  await web.rpc('workspace.create', { path: host.workspace })
  memory = withHelpers(await openMemory({ dataDir: host.dataDir }))
})
afterAll(async () => {
  await memory?.close()
  await host?.close()
})

/** A workspace with these conversations, and DSH's window open on the receipt of a question about them. */
async function asked(name, question, ...conversations) {
  const cwd = host.folder(name)
  const ids = []
  for (const [at, texts] of conversations.entries())
    ids.push(await memory.talk(texts, { workspace: cwd, daysAgo: 9 - at }))
  const given = async (message = question) =>
    blocksIn(await web.say(await web.newSession({ cwd }), message, 'I see.')).join('\n')
  await given()
  await expect.poll(async () => (await memory.receipts({ workspace: cwd })).length).toBe(1)

  const page = await openPage(web.url, { viewport: { width: 1400, height: 900 } })
  if (!isWelcomed) await page.getByRole('button', { name: 'Continue' }).click()
  isWelcomed = true
  await page.getByRole('button', { name: 'Memory', exact: true }).click()
  const panel = page.frameLocator('dialog[open] iframe')
  const go = (hash) => panel.locator('html').evaluate((_, to) => void (location.hash = to), `#/${hash}`)
  const [{ session }] = await memory.receipts({ workspace: cwd })
  await go(`turns?session=${session}`)
  const button = (label, within = panel) =>
    within.getByRole('button', { name: label, exact: typeof label === 'string' })
  const dialog = panel.getByRole('dialog')
  return {
    page,
    panel,
    dialog,
    ids,
    given,
    go,
    button,
    line: (text) => panel.locator('li.line').filter({ hasText: text }).first(),
    boxes: () =>
      dialog
        .locator('.sentence')
        .evaluateAll((labels) =>
          labels.flatMap((label) =>
            label.control ? [[label.querySelector('mark').textContent, label.control.checked]] : [],
          ),
        ),
    confirm: async (label) => {
      await button(label, dialog).click()
      await dialog.waitFor({ state: 'detached' })
    },
  }
}

test('a correction shows the reply that it takes along, starts the next from its text, and has one Undo', async () => {
  const talk = ['The Redis cache runs on port 6380.', 'Noted. I updated config/cache.yml to use port 6380.']
  const { panel, dialog, line, button, boxes, confirm, given } = await asked(
    'correct',
    'Which port does the Redis cache use?',
    talk,
  )
  const said = line(talk[0])
  await button('Correct', said).click()
  await panel.getByLabel('What holds now').fill('The Redis cache runs on port 6390.')
  await button('Save').click()
  await dialog.waitFor()
  expect(await boxes()).toEqual([['I updated config/cache.yml to use port 6380.', true]])
  await confirm('Correct')
  expect(await given()).toMatch(/^(?![^]*6380)[^]*6390/)

  await button('Undo', said).waitFor()
  await button('Correct', said).click()
  expect(await panel.getByLabel('What holds now').inputValue()).toContain('6390')
  await button('Cancel').click()
  await button('Undo', said).click()
  await panel.getByText('Undone.').waitFor()
  expect(await given()).toMatch(/^(?![^]*6390)[^]*6380/)
})

test('Hide takes what is ticked, and the reader shows that and releases a sentence', async () => {
  const { panel, dialog, line, button, boxes, confirm, given, go, ids } = await asked(
    'hide',
    'What is coming up this week?',
    [
      'I have a job interview at Globex on Tuesday',
      'Good luck at Globex! The nightly job is now in scripts/deploy.sh.',
    ],
    ['Anything to prepare?', 'You mentioned the Globex interview.'],
  )
  await button('Hide', line('I have a job interview')).click()
  await dialog.waitFor()
  expect(await boxes()).toEqual([
    ['You mentioned the Globex interview.', true],
    ['Good luck at Globex!', true],
  ])
  await confirm('Hide')
  expect(await given()).toMatch(/^(?![^]*Globex)[^]*scripts\/deploy\.sh/)

  await go(`memories?ref=${ids[0][1]}`)
  const box = panel.getByRole('region', { name: 'Hidden' }).getByLabel('Good luck at Globex!')
  await panel.getByText('Its list, in 1 other entry').click()
  await panel.getByRole('region', { name: 'Hidden' }).getByLabel('You mentioned the Globex interview.').waitFor()
  await box.click()
  await expect.poll(async () => (await memory.read(ids[0][1])).record.passages).toEqual([])
  expect(await given('Did anyone wish me good luck?')).toMatch(/^(?![^]*interview)[^]*Good luck at Globex/)
})

test('Forget on a line erases that and the ticked sentence, and cannot be cancelled once it has begun', async () => {
  const METRICS = 'The metrics server is Grafana on host mon-01.'
  const rest = 'Lunch was late and the weather turned cold again. '.repeat(12)
  const { page, dialog, line, button, boxes, given, ids } = await asked(
    'forget',
    'Which host has the metrics server?',
    [`${METRICS}\n${'Parking is free behind the old mill on weekends. '.repeat(12)}\nExports are encoded as GB18030.`],
    ['Go on.', `The build is green. ${rest}I checked the graphs in Grafana on mon-01.`],
  )
  await button('Forget', line(METRICS)).click()
  await expect.poll(boxes).toContainEqual(['I checked the graphs in Grafana on mon-01.', true])
  await dialog.getByLabel('Erase the whole entry instead').click()
  await button('Forget 1 entry and 1 passage', dialog).waitFor()
  await dialog.getByLabel('Erase the whole entry instead').click()

  const { promise: held, resolve: release } = Promise.withResolvers()
  await page.route('**/forget', (route) => held.then(() => route.continue()))
  await button(/^Forget \d passages$/, dialog).click()
  await button('Cancel', dialog).waitFor({ state: 'detached' })
  for (let press = 0; press < 2; press++) await page.keyboard.press('Escape')
  await dialog.waitFor()
  release()
  await dialog.waitFor({ state: 'detached' })
  expect(await given()).not.toMatch(/Grafana|mon-01/)
  const texts = await Promise.all([ids[0][0], ids[1][1]].map(async (id) => (await memory.read(id)).record.text))
  expect(texts).toEqual([expect.stringMatching(/^\[forgotten\][^]*GB18030/), `The build is green. ${rest}[forgotten]`])
})

test('a phrase is hidden everywhere from Data, and undone there', async () => {
  const { panel, button, confirm, given, go } = await asked('phrase', 'Who is the buyer?', [
    'The buyer is Zanzibarine. The office is in Quillhaven.',
  ])
  await go('data')
  await panel.getByLabel('A word or phrase').fill('zanzibarine')
  await button('Hide it everywhere').click()
  await confirm('Hide')
  expect(await given()).toMatch(/^(?![^]*Zanzibarine)[^]*Quillhaven/)
  await button('Undo', panel.getByRole('region', { name: 'Hidden phrase' })).click()
  await panel.getByText('Undone.').waitFor()
  expect(await given()).toContain('Zanzibarine')
})
