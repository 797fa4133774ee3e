// Memory follows a project, and imported history arrives, in the real DSH.
import { renameSync } from 'node:fs'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { cloneOf, git, newPath, repository } from '../support/git.js'
import { blocksIn, createHost } from '../support/host.js'

/** Writes a session as dsh-chat-import does, with no event. */
const IMPORTER = `
  export const inject = ['sessionPersistence', 'commands']
  export function apply({ sessionPersistence: logs, commands }) {
    async function handler({ rawInput, agent }) {
      const { version, cwd } = agent.session.header
      const data = { id: 'imported-1', role: 'user', source: { kind: 'user' }, content: [{ type: 'text', text: rawInput.trim() }] }
      await logs.create({ id: 'imported', version, cwd, createdAt: Date.now() })
      await logs.append('imported', [{ type: 'user/message', seq: 0, time: Date.now(), data, surfaceOp: 'append' }])
      return { kind: 'success', text: 'Imported.' }
    }
    commands.register({ name: 'bring', description: 'Imports a session', handler })
  }`

let host, web
beforeAll(async () => {
  host = await createHost()
  await host.install('web')
  await host.installPlugin('importer', IMPORTER)
  web = await host.web()
})
afterAll(() => host.close())

test('a session that another plugin imports is taken in within a minute', async () => {
  expect((await web.command(await web.newSession(), '/bring The courier is Quillon.')).text).toBe('Imported.')
  const found = async () => (await web.api.get('/search', { q: 'courier', workspace: host.workspace })).records
  await expect.poll(found, { timeout: 60_000 }).toMatchObject([{ text: 'The courier is Quillon.' }])
})

test("a removed worktree's session stays with its repository through a restart, and both follow a rename", async () => {
  const [main, worktree, renamed] = [repository(), newPath('feature'), newPath('renamed')]
  git(main, 'worktree', 'add', worktree)
  const session = await web.newSession({ cwd: worktree })
  await web.say(session, 'Our mascot is called Pemberton.')
  await web.stop()
  git(main, 'worktree', 'remove', worktree)
  web = await host.web()
  await expect.poll(() => web.api.get('/health')).toMatchObject({ status: 'ok', jobs: [] })

  renameSync(main, renamed)
  const step = await web.say(await web.newSession({ cwd: renamed }), 'What is our mascot called?')
  expect(blocksIn(step).join()).toMatch(/\(on branch feature\): Our mascot is called Pemberton/)
})

test('a new clone is offered its memory by /memory, and has it after one step', async () => {
  const remote = 'git@example.test:team/shop.git'
  const first = repository({ remote })
  await web.say(await web.newSession({ cwd: first }), 'The courier is called Marmaduke.')
  const cwd = cloneOf(first, { remote })
  const session = await web.newSession({ cwd })
  expect(blocksIn(await web.say(session, 'What is the courier called?')).join()).not.toMatch(/Marmaduke|resembles/)
  expect((await web.command(session, '/memory')).text).toMatch(/same remote as “.*shop”.*\/memory join always/)
  expect((await web.command(session, '/memory join')).text).toContain('Joined')
  expect(blocksIn(await web.say(session, 'Again: what is our courier called?')).join()).toContain('Marmaduke')
})
