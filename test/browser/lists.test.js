// Finding and reading in the panel.
import { expect } from 'vitest'
import { DAY } from '../support/memory.js'
import { test } from '../support/page.js'
import { openPanel } from '../support/panel.js'

test("forgetting a list's last page leads back to the list", async () => {
  const { page, button, rows } = await openPanel('memories', {
    prepare: (store) => store.talk(Array.from({ length: 41 }, (_, at) => (at === 0 ? 'Zebra.' : `Line ${at}.`))),
  })
  await page.getByRole('link', { name: 'Next page' }).click()
  await expect.poll(rows).toEqual(['Zebra.'])
  await button('Select page').click()
  await button('Forget selected (1)').click()
  await button('Forget 1 entry').click()
  await expect.poll(rows).toHaveLength(40)
})

test('entries that are ticked in three searches are forgotten together', async () => {
  const { page, button, shows, memory } = await openPanel('memories')
  for (const text of ['Apples.', 'Bridges.', 'Candles.', 'Drums.']) await memory.talk([text])
  for (const word of ['Apples', 'Bridges', 'Candles']) {
    await page.getByRole('searchbox').fill(word)
    await page.getByRole('checkbox', { name: word }).check()
  }
  await button('Forget selected (3)').click()
  await button('Forget 3 entries').click()
  await shows('Forgot 3 entries.')
  expect([await memory.texts(), await button(/^Forget selected/).count()]).toEqual([['Drums.'], 0])
})

test('the reader opens at the hit, and each further page at its top, with its buttons in place', async () => {
  const filler = (lines) => 'Nothing of note happens on this line.\n'.repeat(lines)
  const { page, button, shows } = await openPanel('memories?q=zeppelin hangar', {
    prepare: (store) => store.talk([`A hangar.\n${filler(580)}The zeppelins are in the hangar.\n${filler(400)}`]),
  })
  await page.getByRole('link', { name: /zeppelins/ }).click()
  await shows(/^16,000 – 24,000/)
  const text = page.getByRole('group', { name: 'Original' })
  const [box, hit] = [await text.boundingBox(), await text.getByText('zeppelins', { exact: true }).boundingBox()]
  expect([hit.y > box.y, hit.y < box.y + box.height]).toEqual([true, true])

  const place = (await button('Next page').boundingBox()).x
  for (const range of [/^24,000 –/, /^32,000 –/]) {
    await button('Next page').click()
    await shows(range)
    expect([await text.evaluate((shown) => shown.scrollTop), (await button('Next page').boundingBox()).x]).toEqual([
      0,
      place,
    ])
  }
})

test('every note in force is listed, with its last day, and none is counted as a message', async () => {
  const { page, button, shows, go, memory } = await openPanel('project', {
    async prepare(store) {
      const { record } = await store.remember({ text: 'The port is 8140. The host is called atlas.' })
      await store.mark(record.id, { passage: 'The port is 8140.', retracted: true })
      await store.remember({ text: 'The freeze is on.', expiresAt: new Date(2099, 0, 2).getTime() })
      await store.remember({ text: 'Long over.', expiresAt: Date.now() - DAY })
      for (let pin = 0; pin < 21; pin++) await store.remember({ text: `Pin ${pin}.`, pinned: true })
      await store.talk(['One message.'], { daysAgo: 0 })
    },
  })
  await expect
    .poll(async () => (await page.locator('.statement').allInnerTexts()).slice(21))
    .toEqual(['The freeze is on.', expect.stringContaining('atlas')])
  const line = page.getByRole('listitem').filter({ hasText: 'The freeze is on.' })
  await shows('until 2099-01-01', line)
  await button('Edit', line).click()
  await line.getByLabel('Last day').fill('2099-06-30')
  await button('Save').click()
  await shows('until 2099-06-30')

  await go('turns')
  await page.getByRole('img', { name: /^Messages by day; [\d-]+: 1$/ }).waitFor()
  expect((await memory.stats()).bySource.user).toBe(1)
})

test('Chinese is highlighted in whole words', async () => {
  const { page, go, memory } = await openPanel('memories')
  await memory.talk(['每晚对账一次，账单另算。'])
  await memory.talk(['数据库的端口是 5433。'])
  for (const [query, words] of [
    ['对账', ['对账']],
    ['数据库端口', ['数据库', '端口']],
  ]) {
    await go(`memories?q=${String(query)}`)
    await expect.poll(() => page.locator('mark').allInnerTexts()).toEqual(words)
  }
  expect((await memory.recall('数据库端口是多少？')).items[0].why.words).toEqual(['数据库', '端口'])
})

test('Sessions shows what was asked and how it ended, and leads to the reader', async () => {
  const { page, shows, memory } = await openPanel('sessions')
  await memory.talk(['Move the cart to Postgres.', 'The cart now lives in Postgres, and its tests pass.'], {
    session: 's',
  })
  await page.getByLabel('Record').click()
  await expect.poll(() => memory.isRecording({ id: 's' })).toBe(false)
  await page.getByRole('link', { name: /now lives in Postgres/ }).click()
  await shows('its tests pass', page.getByRole('group', { name: 'Original' }))
})
