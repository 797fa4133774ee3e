// Where it is unclear whether two folders are one project, no memory passes between them, and no pause is lost.
import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { backUp } from '../../support/files.js'
import { cloneOf, git, knows, memoryOf, newPath, repository, takes } from '../../support/git.js'
import { DAY, filesHolding, scratchMemory } from '../../support/memory.js'

const REMOTE = 'git@example.test:team/shop.git'
const remove = (path) => rmSync(path, { recursive: true })
const ownRemote = (path) => git(path, 'remote', 'set-url', 'origin', 'git@example.test:me/own.git')

test.each([
  ['the second gets a remote', (_, second) => ownRemote(second)],
  ['the first gets one, and is not opened', (first) => ownRemote(first)],
  ['the second gets one after the first is deleted', (first, second) => (remove(first), ownRemote(second))],
])('clones of a template part at the next turn, and are then offered, when %s', async (_, change) => {
  const template = repository()
  const [first, second] = [0, 1].map(() => cloneOf(template, { remote: REMOTE }))
  const memory = await memoryOf(first)
  await takes(memory, second)
  change(first, second)
  expect(await knows(memory, second)).toBe(false)
  expect((await memory.workspaces()).map(({ alike }) => alike.length)).toEqual([1, 1])
})

test('a repository that is moved twice and then gets another remote keeps all of its memory', async () => {
  const paths = [repository({ remote: REMOTE }), newPath(), newPath()]
  const memory = await memoryOf(paths[0])
  for (const at of [1, 2]) {
    renameSync(paths[at - 1], paths[at])
    await takes(memory, paths[at])
  }
  ownRemote(paths[2])
  await takes(memory, paths[2])
  expect(await memory.workspaces()).toMatchObject([{ path: paths[2], entries: 4 }])
})

test.each([
  ['a plain folder', (path) => path],
  ['a repository without a commit', (path) => git(path, 'init')],
])('%s keeps its memory as it gains a history, and passes none to a repository in its place', async (_, make) => {
  const [kept, replaced] = [newPath(), newPath()]
  const memories = []
  for (const path of [kept, replaced]) {
    mkdirSync(path)
    make(path)
    memories.push(await memoryOf(path))
  }
  remove(replaced)
  const answers = [kept, replaced].map((at, number) => knows(memories[number], repository({ at })))
  expect(await Promise.all(answers)).toEqual([true, false])
})

test('what was forgotten stays out when a worktree has been removed since', async () => {
  const [main, worktree] = [repository(), newPath('feature')]
  git(main, 'worktree', 'add', worktree)
  const memory = await memoryOf(worktree)
  await memory.forget({ workspace: main })
  git(main, 'worktree', 'remove', worktree)
  const session = { id: 'first', workspace: worktree }
  await memory.record(session, [{ id: 'unseen', role: 'user', text: 'From the log.', time: Date.now() - DAY }])
  await memory.markBackfilled(session, '1')
  expect([await memory.texts(), await memory.workspaces()]).toEqual([[], []])
})

test.each([
  [
    'a copy of it, once it is forgotten',
    async (memory, old, _, to = newPath()) => (
      await memory.forget({ workspace: old }),
      cpSync(old, to, { recursive: true }),
      remove(old),
      to
    ),
  ],
  ['a clone with no remote', (_, old) => cloneOf(old)],
  ['a worktree at a path that was stored before', (_, old, stored) => (git(old, 'worktree', 'add', stored), stored)],
  ['a subfolder that was stored before it was a repository', (_, old) => join(old, 'docs')],
])("a repository's pause holds for %s", async (_, make) => {
  const [path, stored] = [newPath(), newPath('feature')]
  mkdirSync(join(path, 'docs'), { recursive: true })
  const memory = await memoryOf(join(path, 'docs'))
  await takes(memory, stored)
  await takes(memory, repository({ at: path }))
  await memory.setRecording({ workspace: path, on: false })
  expect(await takes(memory, await make(memory, path, stored))).toBe(false)
})

test("a pause that is ended on one machine ends on the other's clone, and does not come back", async () => {
  const theirs = repository({ remote: REMOTE })
  const ours = cloneOf(theirs, { remote: REMOTE })
  const [there, here] = [await memoryOf(theirs), await scratchMemory()]
  await there.setRecording({ workspace: theirs, on: false })
  await here.importFrom(await backUp(there))
  expect(await takes(here, ours)).toBe(false)
  const stale = await backUp(here)
  await there.setRecording({ workspace: theirs, on: true })
  await here.importFrom(await backUp(there))
  await there.importFrom(stale)
  expect([await takes(here, ours), await takes(there, theirs)]).toEqual([true, true])
})

test("forgetting a text reaches a branch's name", async () => {
  const workspace = repository()
  git(workspace, 'checkout', '-b', 'zanzibar-buyout')
  const memory = await scratchMemory()
  await takes(memory, workspace)
  await memory.forget({ containing: 'Zanzibar' })
  expect([await memory.texts(), filesHolding(memory.dataDir, 'zanzibar')]).toEqual([['Hello again.'], []])
})

test('a write that names no directory leaves what is known of the repository', async () => {
  const [path, renamed] = [repository(), newPath()]
  const memory = await memoryOf(path)
  await memory.markBackfilled({ id: 'first' }, '1')
  renameSync(path, renamed)
  expect(await knows(memory, renamed)).toBe(true)
})

test.each([
  [
    'was moved to another disk, and then gets its first remote',
    async (memory, old, path = newPath()) => {
      cpSync(old, path, { recursive: true })
      remove(old)
      await takes(memory, path)
      git(path, 'remote', 'add', 'origin', REMOTE)
      return path
    },
  ],
  [
    'was without its .git for a session',
    async (memory, path) => {
      renameSync(join(path, '.git'), join(path, '.git.off'))
      await takes(memory, path)
      renameSync(join(path, '.git.off'), join(path, '.git'))
      return path
    },
  ],
])('a repository keeps its memory that %s', async (_, change) => {
  const old = repository()
  const memory = await memoryOf(old)
  const path = await change(memory, old)
  expect(await knows(memory, path)).toBe(true)
  await takes(memory, path)
  expect(await memory.workspaces()).toMatchObject([{ path, entries: 3 }])
})

test('clones that are left when the first is separated still part by their remotes', async () => {
  const template = repository()
  const [first, second, third] = [0, 1, 2].map(() => cloneOf(template, { remote: REMOTE }))
  const memory = await scratchMemory()
  for (const path of [first, third]) await takes(memory, path)
  await memory.talk(['Our mascot is Pemberton.'], { workspace: second })
  await memory.separateFolder(first)
  ownRemote(second)
  expect(await knows(memory, third)).toBe(false)
})

test('a subfolder that was stored on its own resumes with its repository', async () => {
  const workspace = newPath()
  mkdirSync(join(workspace, 'docs'), { recursive: true })
  const memory = await memoryOf(join(workspace, 'docs'))
  repository({ at: workspace })
  for (const on of [false, true]) await memory.setRecording({ workspace, on })
  expect(await takes(memory, join(workspace, 'docs'), Date.now() + 1)).toBe(true)
})
