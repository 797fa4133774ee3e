import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect } from 'vitest'
import { DAY, scratchDir } from '../support/memory.js'
import { test } from '../support/page.js'
import { openPanel } from '../support/panel.js'

test('a workspace whose folder is gone is pointed out, joined after a preview, and separated again', async () => {
  const here = scratchDir()
  const { page, button, shows, memory } = await openPanel('data', {
    async prepare(store) {
      await store.talk(['Our mascot is Pemberton.'], { workspace: '/work/old' })
      await store.talk(['Hello.'], { workspace: here })
    },
  })
  const gone = page.getByRole('listitem').filter({ hasText: 'Its folder is not on this machine' })
  await button('Move or join', gone).click()
  await page.getByLabel('The workspace or folder that it joins').fill(here)
  await shows(/old \(1 entry\) joins/)
  await button('Join').click()
  await shows('Joined.')
  expect(await memory.ask('Who is our mascot?', { workspace: here })).toContain('Pemberton')
  await button('Separate').click()
  await gone.waitFor()
  expect(await memory.ask('Who is our mascot?', { workspace: here })).toBe('')
})

test('old tool output is forgotten from the table of what takes the room', async () => {
  const { button, shows, memory } = await openPanel('data', {
    prepare: (store) =>
      store.record({ id: 's', workspace: '/work/shop' }, [
        { id: 'a', role: 'user', text: 'Read the log.', time: Date.now() - 40 * DAY },
        { id: 'b', role: 'tool', text: 'Old output', time: Date.now() - 40 * DAY },
        { id: 'c', role: 'tool', text: 'New output' },
      ]),
  })
  await button('Forget tool output').click()
  await button('Forget 1 entry').click()
  await shows(/Forgot 1 entry/)
  expect(await memory.texts()).toEqual(['New output', 'Read the log.'])
})

test('the dialog closes while the scrub is delayed, and every view shows the scrub and its cause until it ends', async () => {
  const { page, memory, button, shows, go } = await openPanel('memories', {
    prepare: (own) => own.talk(['The buyer is Quillhaven.']),
  })
  const reader = new Database(join(memory.dataDir, 'memory.db'))
  reader.exec('begin; select count(*) from entry')
  await go(`memories?ref=${(await memory.search('Quillhaven'))[0].ref}`)
  await button('Forget').click()
  await button('Forget 1 entry', page.getByRole('dialog')).click()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  expect(await memory.search('Quillhaven')).toEqual([])
  await go('sessions')
  await shows('Scrubbing forgotten text')
  await shows('Nothing recalls the text meanwhile')
  reader.close()
  await page.getByText('Scrubbing forgotten text').waitFor({ state: 'detached' })
})
