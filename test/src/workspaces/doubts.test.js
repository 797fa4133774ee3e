// Where it is unclear whether two folders are one project, no memory passes between them, and no pause is lost.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { backUp } from '../../support/files.js'
import { cloneOf, git, knows, memoryOf, newPath, repository, takes } from '../../support/git.js'
import { DAY, filesHolding, scratchDir, scratchMemory } from '../../support/memory.js'

const REMOTE = 'git@example.test:team/shop.git'
const remove = (path) => rmSync(path, { recursive: true })
const ownRemote = (path) => git(path, 'remote', 'set-url', 'origin', 'git@example.test:me/own.git')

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

test('a repository keeps its memory that was without its .git for a session', async () => {
  const path = repository()
  const memory = await memoryOf(path)
  await takes(memory, path)
  renameSync(join(path, '.git'), join(path, '.git.off'))
  await takes(memory, path)
  renameSync(join(path, '.git.off'), join(path, '.git'))
  expect(await knows(memory, path)).toBe(true)
  expect(await memory.workspaces()).toMatchObject([{ path, entries: 3 }])
})

test('a subfolder that was stored on its own resumes with its repository', async () => {
  const workspace = newPath()
  mkdirSync(join(workspace, 'docs'), { recursive: true })
  const memory = await memoryOf(join(workspace, 'docs'))
  repository({ at: workspace })
  for (const on of [false, true]) await memory.setRecording({ workspace, on })
  expect(await takes(memory, join(workspace, 'docs'), Date.now() + 1)).toBe(true)
})

describe('a pause that covers another folder', () => {
  async function paused(path) {
    const memory = await memoryOf(path)
    await memory.setRecording({ workspace: path, on: false })
    return memory
  }
  const soon = () => Date.now() + 1

  test('holds inside a folder without git, says why, and ends with the original', async () => {
    const path = newPath()
    const inner = join(path, 'notes/2027')
    mkdirSync(inner, { recursive: true })
    const memory = await paused(path)
    const state = () => memory.sessionState({ id: 'new', workspace: inner })
    const off = { recording: 'workspace', pausedWith: { label: 'shop', why: 'inside' } }
    expect([await state(), await takes(memory, inner), await state()]).toMatchObject([off, false, off])
    await memory.setRecording({ workspace: path, on: true })
    expect(await takes(memory, inner, soon())).toBe(true)
  })

  test('outlasts a new remote there, until that folder alone is switched on', async () => {
    const path = repository({ remote: REMOTE })
    const memory = await paused(path)
    const clone = cloneOf(path, { remote: REMOTE })
    await takes(memory, clone)
    ownRemote(clone)
    expect(await takes(memory, clone)).toBe(false)
    await memory.setRecording({ workspace: clone, on: true })
    expect([await takes(memory, clone, soon()), await takes(memory, path)]).toEqual([true, false])
  })

  test('stays ended when that folder is renamed, and holds for the next clone at its path', async () => {
    const path = repository({ remote: REMOTE })
    const memory = await paused(path)
    const [clone, renamed] = [cloneOf(path, { remote: REMOTE }), newPath()]
    await memory.setRecording({ workspace: clone, on: true })
    renameSync(clone, renamed)
    expect([await memory.isRecording({ id: 'new', workspace: renamed }), await takes(memory, renamed, soon())]).toEqual(
      [true, true],
    )
    cloneOf(path, { at: clone, remote: REMOTE })
    expect([await memory.isRecording({ id: 'new', workspace: clone }), await takes(memory, clone, soon())]).toEqual([
      false,
      false,
    ])
  })

  test('holds inside a paused folder that has been renamed, and in what a clone ignores', async () => {
    const [plain, renamed, path] = [newPath(), newPath(), repository({ remote: REMOTE })]
    const clone = cloneOf(path, { remote: REMOTE })
    for (const folder of [plain, clone]) mkdirSync(join(folder, 'build'), { recursive: true })
    writeFileSync(join(clone, '.gitignore'), 'build/')
    const memory = await paused(plain)
    await memory.setRecording({ workspace: path, on: false })
    renameSync(plain, renamed)
    for (const folder of [renamed, clone]) expect(await takes(memory, join(folder, 'build'))).toBe(false)
  })

  test('does not end a pause that the user made there too', async () => {
    const path = repository({ remote: REMOTE })
    const memory = await paused(path)
    const clone = cloneOf(path, { remote: REMOTE })
    await memory.setRecording({ workspace: clone, on: false })
    await memory.setRecording({ workspace: path, on: true })
    expect(await takes(memory, clone, soon())).toBe(false)
  })

  test.each([
    ['into the folder of an open session', () => {}],
    ['in place of that folder', remove],
  ])('holds for a clone that is made %s', async (_, prepare) => {
    const path = repository({ remote: REMOTE })
    const memory = await paused(path)
    const workspace = newPath()
    mkdirSync(workspace)
    await memory.talk(['Clone it here.'], { workspace, session: 'open', daysAgo: 0 })
    prepare(workspace)
    git(path, 'clone', path, workspace)
    expect(await memory.isRecording({ id: 'open', workspace })).toBe(false)
    await memory.talk(['The buyer is Zanzibarine.'], { workspace, session: 'open', time: soon() })
    expect(await memory.search('Zanzibarine')).toEqual([])
  })

  test("holds for a clone that git refuses as another user's", async () => {
    const path = repository({ remote: REMOTE })
    const memory = await paused(path)
    const clone = cloneOf(path, { remote: REMOTE })
    const [real] = execFileSync('which', ['git'], { encoding: 'utf8' }).split('\n')
    const bin = scratchDir()
    writeFileSync(join(bin, 'git'), `#!/bin/sh\nGIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec ${real} "$@"`, { mode: 0o755 })
    vi.stubEnv('PATH', `${bin}:${process.env.PATH}`)
    onTestFinished(() => vi.unstubAllEnvs())
    expect(() => git(clone, 'status')).toThrow('dubious ownership')
    expect(await takes(memory, clone)).toBe(false)
  })
})
