// Correct, Outdated, Hide and Forget from the panel inside the real DSH, judged by a new session's request.
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { afterAll, beforeAll, expect } from 'vitest'
import { openMemory } from '../../lib/memory.ts'
import { blocksIn, createHost, waitFor } from '../support/host.js'
import { filesHolding, scratchDir, scratchMemory, withHelpers } from '../support/memory.js'
import { storedUnderOlderRules } from '../support/older-rules.js'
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
  let sessions = 0
  async function given(message = question) {
    // Once anything is marked, an entry is withheld until it has been compared with that, and this process may hold the lock.
    await memory.idle()
    // A new session always gets a band, unless a busy machine has made the turn miss its deadline.
    return waitFor(async () => {
      sessions++
      return blocksIn(await web.say(await web.newSession({ cwd }), message, 'I see.')).join('\n')
    }, 'a turn that is given its memory')
  }
  await given()
  await expect.poll(async () => (await memory.receipts({ workspace: cwd })).length).toBe(sessions)

  const page = await openPage(web.url, { viewport: { width: 1400, height: 900 } })
  if (!isWelcomed) await page.getByRole('button', { name: 'Continue' }).click()
  isWelcomed = true
  await page.getByRole('button', { name: 'Memory', exact: true }).click()
  const panel = page.frameLocator('dialog[open] iframe')
  // Until the frame has loaded, an address given to it would be lost.
  await panel.getByRole('heading', { level: 1 }).waitFor()
  const go = (hash) => panel.locator('html').evaluate((_, to) => void (location.hash = to), `#/${hash}`)
  const [{ session }] = await memory.receipts({ workspace: cwd })
  await go(`turns?session=${session}`)
  const button = (label, within = panel) =>
    within.getByRole('button', { name: label, exact: typeof label === 'string' })
  const dialog = panel.getByRole('dialog')
  return {
    cwd,
    /** Presses a button that marks, and takes the list as it is proposed, if there is one. */
    mark: async (pressed) => {
      const saved = page.waitForResponse(/\/(?:mark|correct)$/)
      await pressed.click()
      const confirm = dialog.getByRole('button', { name: /^(?:Hide|Correct|Mark outdated)$/ })
      if (
        await Promise.race([
          saved.then(() => false),
          confirm.waitFor().then(
            () => true,
            () => false,
          ),
        ])
      )
        await confirm.click()
      await saved
      await dialog.waitFor({ state: 'detached' })
    },
    importFrom: async (other) => {
      const { path } = await other.exportTo(join(scratchDir(), 'backup'))
      await go('data')
      await panel.locator('input[type=file]').setInputFiles(path)
      await panel.getByRole('heading', { name: 'Finished.' }).waitFor()
    },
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
  await page.route('**/forget/start', (route) => held.then(() => route.continue()))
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

test('the port of a Chinese line is corrected, and its manager marked outdated', async () => {
  const { panel, line, button, mark, given } = await asked('clauses', '数据库端口是多少，负责人是谁？', [
    '端口是 5433，负责人是王小明。',
    '好的，已记下：数据库端口 5433，负责人王小明。配置在 config/db.yml。',
  ])
  await button('Correct', line('端口是 5433')).click()
  await panel.getByLabel('What holds now').fill('端口是 5434。')
  await mark(button('Save'))
  expect(await given()).toMatch(/^(?![^]*(?:5433|王小明))[^]*5434/)
})

test('sentences that share a word, say the opposite or are of something else stay', async () => {
  const { button, mark, given, go, ids } = await asked(
    'others',
    'What is new?',
    [
      'My manager Dana is leaving the team in March.',
      "Sorry to hear about Dana. The team's deploy script is now in scripts/deploy.sh. The package manager is pnpm 9.",
    ],
    ['We use Redis for sessions.'],
    ['We do not use Redis for sessions.'],
    ['The staging port is 8140.'],
    ['The production port is 8140.'],
  )
  const marks = [
    [0, 'Hide from the model', 'Show to the model'],
    [1, 'Mark outdated', 'Restore'],
    [3, 'Mark outdated', 'Restore'],
  ]
  for (const [at, label, undoing] of marks) {
    await go(`memories?ref=${ids[at][0]}`)
    await mark(button(label))
    await button(undoing).waitFor()
  }
  const told = (await given('Is the package manager pnpm?')) + (await given('Where is scripts/deploy.sh?'))
  for (const kept of ['scripts/deploy.sh', 'pnpm 9', 'do not use Redis', 'production port is 8140'])
    expect(told).toContain(kept)
  expect(told).not.toMatch(/Dana|We use Redis|staging port/)
})

test('a hidden passage and its repeat stay hidden when the entry is shown again, and after 200 more marks', async () => {
  const rest = 'Parking is free behind the old mill on weekends. '.repeat(12)
  const { line, button, mark, given, go, ids } = await asked(
    'stays',
    'When is my job interview at Initech?',
    [`I have a job interview at Initech on Tuesday.\n${rest}\nExports are encoded as GB18030.`],
    ['Anything to prepare?', 'You mentioned the Initech interview.'],
  )
  await mark(button('Hide', line('I have a job interview')))
  await go(`memories?ref=${ids[0][0]}`)
  await mark(button('Hide from the model'))
  await button('Show to the model').click()
  await button('Hide from the model').waitFor()
  for (const id of await memory.talk(Array.from({ length: 200 }, (_, at) => `Parcel p${at}q was lost.`)))
    await memory.mark(id, { neverInject: true })
  expect(await given('When is the interview, and how are exports encoded?')).toMatch(
    /^(?![^]*(?:Tuesday|Initech interview))[^]*GB18030/,
  )
}, 120_000)

test("Sessions ends on a hidden failure, with its label, and a day's preview names its note and shows every row", async () => {
  const { panel, dialog, button, mark, given, go, ids, cwd } = await asked(
    'views',
    'continue',
    Array.from({ length: 24 }, (_, at) => `Step s${at}x is done.`),
    ['Run the checks.', 'All 42 tests pass.', 'Deploy it.', 'The deploy failed on web-07.'],
  )
  await go(`memories?ref=${ids[1][3]}`)
  await mark(button('Hide from the model'))
  expect(await given()).not.toContain('web-07')
  await go(`sessions?workspace=${encodeURIComponent(cwd)}`)
  expect(await panel.locator('dd', { hasText: 'The deploy failed on web-07.' }).innerText()).toContain('Hidden')

  await memory.remember({ text: 'Releases are cut on Mondays.', workspace: cwd, pinned: true })
  await memory.talk(Array(24).fill('Go on.'), { workspace: cwd, daysAgo: 0 })
  await go(`memories?workspace=${encodeURIComponent(cwd)}`)
  await button('Forget all in this filter').click()
  expect(await dialog.locator('li.entry').first().innerText()).toContain('Releases are cut on Mondays.')
  for (let page = 0; page < 2; page++) await button(/^Show more \(/, dialog).click()
  await dialog.getByText('Step s0x is done.').waitFor()
})

test('a corrected rule is a rule still, and the correction of an echo reaches the statement', async () => {
  const { panel, button, mark, given, go, ids, cwd } = await asked('rule', 'Which port does the Kafka broker use?', [
    'The Kafka broker runs on port 9094.',
    'Noted, the Kafka broker is on port 9094.',
  ])
  const facts = [{ kind: 'rule', statement: 'Indent with 4 spaces.', quote: 'indent with 4 spaces' }]
  const [rule] = await memory.teach(['we indent with 4 spaces here', 'Understood.'], { facts }, { workspace: cwd })
  for (const [ref, text] of [
    [rule, 'Indent with 2 spaces.'],
    [ids[0][1], 'The Kafka broker is on port 9095.'],
  ]) {
    await go(`memories?ref=${ref}`)
    await button('Correct').click()
    await panel.getByLabel('What holds now').fill(text)
    await mark(button('Save'))
  }
  expect(await given()).toMatch(/^(?![^]*(?:4 spaces|9094))<memory kind="standing"[^<]*2 spaces[^]*9095/)
})

test("another machine's backup masks a secret that was confirmed there, and its hidden sentence stays hidden", async () => {
  const HIDDEN = 'My manager Priya is leaving.'
  const texts = [
    `The password is hunter2hunter2Zq9!x for the build box. ${HIDDEN} Sort the imports.`,
    'The password is tr0ub4dor&3x for the mail relay.',
  ]
  const { importFrom, given, cwd } = await asked('machines', 'continue', ['Go on.'])
  await memory.record({ id: 'old', workspace: cwd }, [{ id: 'm1', role: 'user', text: 'blank', time: 1e12 + 1 }])
  new Database(join(host.dataDir, 'memory.db')).exec(`update entry set text = '${texts[1]}' where id = 'm1'`).close()
  await memory.rebuild()
  const QUESTION = 'What is the password for the mail relay and the build box, and who is leaving? Sort the imports.'
  expect(filesHolding(host.dataDir, 'tr0ub4dor')).not.toEqual([])

  const other = await scratchMemory({ dataDir: await storedUnderOlderRules(texts, undefined, cwd) })
  await other.mark('m0', { neverInject: true, passage: HIDDEN })
  await other.maskSecrets(['m1'])
  await importFrom(other)
  expect(filesHolding(host.dataDir, 'tr0ub4dor')).toEqual([])
  expect(await given(QUESTION)).toMatch(/^(?![^]*(?:tr0ub4dor|hunter2|Priya))[^]*\[secret\] for the build box/)
})

test('Show releases a line from a hidden phrase, and the reader forgets what is selected', async () => {
  const { panel, dialog, line, button, confirm, given, go, ids } = await asked('parts', 'Who is the supplier?', [
    'The supplier is Vandelay. The depot is in Marrowgate.',
  ])
  await memory.hidePhrase({ phrase: 'Vandelay' })
  await button('Show', line('The supplier is Vandelay')).click()
  await expect.poll(() => given()).toContain('Vandelay')

  await go(`memories?ref=${ids[0][0]}`)
  await panel
    .locator('.original .text')
    .evaluate(({ firstChild: text }) => getSelection().setBaseAndExtent(text, 42, text, text.length - 1))
  await button('Forget').click()
  await dialog.waitFor()
  await confirm(/^Forget .*passage/)
  expect((await memory.read(ids[0][0])).record.text).toBe('The supplier is Vandelay. The depot is in [forgotten].')
})
