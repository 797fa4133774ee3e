// What the panel says that the model gets: in Try and Turns.
import { expect } from 'vitest'
import { SHOP } from '../../lib/cli/demo-script.ts'
import { WORKSPACE } from '../support/memory.js'
import { test } from '../support/page.js'
import { openPanel } from '../support/panel.js'

const NO_CONTEXT = { messageIds: [], shown: '' }

async function takeTurn(memory, question, id = question) {
  const session = { id: `session ${id}`, workspace: WORKSPACE }
  const blocks = await memory.prepareTurn({ session, question, context: NO_CONTEXT })
  await memory.saveReceipt({ session, messageId: id, time: Date.now(), milliseconds: 7, blocks })
  await memory.record(session, [{ id, role: 'user', text: question }])
}

test('Try gives just what a new session in the workspace would get', async () => {
  const { page, memory } = await openPanel('try', {
    config: { recallChars: 200 },
    async prepare(store) {
      await store.talk(['The staging port is 9999.'], { workspace: '/work/other' })
      for (const name of ['api', 'admin', 'worker']) await store.talk([`The ${name} database is called ${name}_main.`])
      await store.talk(['The staging port is 8140.'], { daysAgo: 0.01 })
      await store.remember({ text: 'Releases are on Thursdays.', pinned: true })
    },
  })
  const shown = async () =>
    (
      await page
        .locator('.block')
        .evaluateAll((all) => all.map((block) => [...block.children].map((line) => line.textContent).join('\n')))
    ).reverse()
  for (const [question, expected] of [
    ['What is the staging port?', /8140/],
    ['When are releases?', /Thursdays/],
    ['Run rm -rf build', /id="danger"/],
    ['What is the database called?', /_main/],
  ]) {
    await page.getByRole('textbox').fill(question)
    const blocks = await memory.prepareTurn({
      session: { id: 'new', workspace: WORKSPACE },
      question,
      context: NO_CONTEXT,
    })
    await expect.poll(shown).toEqual(blocks.flatMap(({ text }) => text || []))
    expect((await shown()).join()).toMatch(expected)
    expect((await shown()).join()).not.toContain('9999')
  }
})

test('each near miss has its speaker, its date and why it was left out', async () => {
  const { page, card } = await openPanel('try?q=What is the ledger database called?', {
    config: { recallTokens: 100 },
    async prepare(store) {
      await store.talk(['The ledger database is called far_main.'], { workspace: '/work/other', daysAgo: 20 })
      const [old] = await store.talk(['The ledger database is called old_main.'])
      await store.mark(old, { retracted: true })
      await store.talk(['What is the ledger database called?'])
      for (const name of ['east', 'west', 'north', 'south'])
        await store.talk([`In the ${name} region the ledger database is called ${name}_main.`])
      await store.summarise()
    },
  })
  const misses = () => card('Near misses').getByRole('listitem').allInnerTexts()
  await expect
    .poll(misses)
    .toEqual(
      expect.arrayContaining(
        [/far_main[^]*another workspace/, /old_main[^]*marked outdated/, /region[^]*no room/].map((text) =>
          expect.stringMatching(text),
        ),
      ),
    )
  for (const miss of await misses()) expect(miss).toMatch(/^You\s+\d{4}-\d\d-\d\d/)
  expect(await page.locator('main').innerText()).not.toMatch(/Confidence|No recall/)
})

test('in Turns, the line that answered is in view, whichever block gave it', async () => {
  const { page, shows } = await openPanel('turns', {
    async prepare(store) {
      await store.talk(['Our mascot is Pemberton.'], { daysAgo: 0.01 })
      await takeTurn(store, 'Who is our mascot?')
    },
  })
  await shows('Our mascot is Pemberton.')
  expect(await page.locator('main').innerText()).not.toContain('No recall')
})

test('after a line is marked, hidden or forgotten, the panel says that a session which has it keeps it', async () => {
  const { page, button, shows, memory } = await openPanel('turns')
  await shows('No turns yet.')
  await memory.talk(['Our mascot is Pemberton.'])
  await takeTurn(memory, 'Who is our mascot?')
  const status = page.getByRole('status')
  for (const [mend, undo] of [
    ['Outdated', 'Restore'],
    ['Hide', 'Show'],
  ]) {
    await button(mend).click()
    await shows(/keeps it in its context/, status)
    expect(await memory.ask('Who is our mascot?')).toBe('')
    await button(undo).click()
    await button(mend).waitFor()
  }
  await button('Forget').first().click()
  await button('Forget 1 entry').click()
  await shows(/Forgot 1 entry.*keeps it in its context/, status)
  await page.getByText('Pemberton').first().waitFor({ state: 'detached' })
})

test('exactly one page of receipts has no next page', async () => {
  const { page, shows, memory } = await openPanel('turns')
  for (let turn = 0; turn < 20; turn++) await takeTurn(memory, 'thanks', `q${turn}`)
  await expect.poll(() => page.locator('article').count()).toBe(20)
  expect(await page.getByRole('link', { name: 'Next page' }).count()).toBe(0)
  await takeTurn(memory, 'thanks', 'one more')
  await shows('Next page')
})

test('a traceback that is pasted into Try gets its remedy', async () => {
  const { page, shows } = await openPanel(`try?workspace=${SHOP}`, { demo: true })
  await page
    .getByRole('textbox')
    .fill('the tests broke\nError: connect ECONNREFUSED 127.0.0.1:5433\n    at TCPConnectWrap')
  await shows(/docker compose up -d db-test/)
})
