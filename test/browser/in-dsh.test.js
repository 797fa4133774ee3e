import { expect, onTestFinished } from 'vitest'
import { createHost } from '../support/host.js'
import { openPage, test } from '../support/page.js'

test("the link in DSH's sidebar opens the panel, which shows the conversation and its receipt", async () => {
  const host = await createHost()
  onTestFinished(() => host.close())
  await host.install('web')
  const web = await host.web()
  await web.say(await web.newSession(), '记住，我们的项目暗号是 TEST-CODE-7F3A')

  const dsh = await openPage(web.url)
  await dsh.getByRole('button', { name: 'Continue' }).click()
  const [panel] = await Promise.all([dsh.waitForEvent('popup'), dsh.getByRole('link', { name: 'Memory' }).click()])
  await panel.waitForURL(`${web.url}/dsh-memory-band/`)
  for (const view of ['Memories', 'Turns']) {
    await panel.getByRole('link', { name: view }).click()
    await expect.poll(() => panel.getByRole('link', { name: /TEST-CODE-7F3A/ }).count()).toBe(1)
  }
})
