// A workspace is a project, not a path. These use real git repositories.
import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { backUp } from '../../support/files.js'
import { cloneOf, git, knows, memoryOf, newPath, repository, takes } from '../../support/git.js'
import { DAY, filesHolding, scratchDir, scratchMemory } from '../../support/memory.js'

const REMOTE = 'git@example.test:team/shop.git'
const remove = (path) => rmSync(path, { recursive: true })

function moved(from, to = newPath('renamed')) {
  renameSync(from, to)
  return to
}

describe.each([
  ['renamed', undefined, (old) => moved(old)],
  [
    'moved and given another remote',
    REMOTE,
    (old) => (git(old, 'remote', 'set-url', 'origin', 'git@example.test:new/name.git'), moved(old)),
  ],
])('a repository that is %s', (_, remote, move) => {
  test('has its memory on its first turn, and its label', async () => {
    const old = repository({ remote })
    const memory = await memoryOf(old)
    await memory.labelWorkspace({ workspace: old, label: 'Harbour' })
    const path = move(old)
    expect(await knows(memory, path)).toBe(true)
    await takes(memory, path)
    expect(await memory.workspaces()).toMatchObject([{ label: 'Harbour', entries: 2, gone: false, path }])
    expect((await memory.recent()).records.map(({ folder }) => folder)).toEqual([path, old])
    expect(filesHolding(memory.dataDir, 'example.test')).toEqual([])
  })

  test('stays off the record, until it is switched on under either path', async () => {
    const old = repository({ remote })
    const memory = await scratchMemory()
    await memory.setRecording({ workspace: old, on: false })
    const path = move(old)
    expect([await memory.isRecording({ id: 'new', workspace: path }), await takes(memory, path)]).toEqual([
      false,
      false,
    ])
    await memory.setRecording({ workspace: path, on: true })
    expect(await takes(memory, path, Date.now() + 1)).toBe(true)
  })

  test('keeps out what was forgotten of it', async () => {
    const old = repository({ remote })
    const memory = await memoryOf(old)
    await memory.forget({ workspace: old })
    const path = move(old)
    expect([await takes(memory, path, Date.now() - DAY), await takes(memory, path, Date.now() + 1)]).toEqual([
      false,
      true,
    ])
  })
})

test.each([
  ['an unrelated repository of the same name', undefined, (old) => (remove(old), repository())],
  ['an unrelated repository with the same remote', REMOTE, () => repository({ remote: REMOTE })],
  ['another clone', REMOTE, (old) => cloneOf(old, { remote: REMOTE })],
  ['a fresh clone at the same path', REMOTE, (old) => cloneOf(moved(old), { at: old, remote: REMOTE })],
  [
    'a copy, once the first is gone',
    undefined,
    (old, to = newPath()) => (cpSync(old, to, { recursive: true }), remove(old), to),
  ],
  ['a fork', REMOTE, (old) => cloneOf(old, { remote: 'git@example.test:me/shop.git' })],
  ['a clone with no remote of one that has one', REMOTE, (old, path = cloneOf(old)) => (remove(old), path)],
  ['a copy, while the first is still there', undefined, (old) => cloneOf(old)],
  ['an unrelated repository at the same path', undefined, (old) => (remove(old), repository({ at: old }))],
  ['a plain folder at the same path', undefined, (old) => (moved(old), mkdirSync(old), old)],
  [
    'a repository that has only fetched from it',
    undefined,
    (old, path = repository()) => (git(path, 'fetch', old, 'main'), remove(old), path),
  ],
  [
    'a worktree of a repository under its modules/',
    undefined,
    (old) => (git(repository({ at: join(old, 'modules/a') }), 'worktree', 'add', '../fix'), join(old, 'modules/fix')),
  ],
  [
    'a fork at the same path',
    REMOTE,
    (old) => cloneOf(moved(old), { at: old, remote: 'git@example.test:me/shop.git' }),
  ],
])('%s is another workspace', async (_, remote, make) => {
  const old = repository({ remote })
  const memory = await memoryOf(old)
  const other = make(old)
  expect(await knows(memory, other)).toBe(false)
  await takes(memory, other)
  expect([await knows(memory, other), (await memory.workspaces()).map(({ entries }) => entries)]).toEqual([
    false,
    [1, 1],
  ])
})

test('the repository that gave up its path keeps its memory and its sessions', async () => {
  const path = repository()
  const memory = await memoryOf(path)
  const aside = moved(path)
  await takes(memory, repository({ at: path }))
  await memory.talk(['Read again from its log.'], { workspace: path, session: 'first' })
  expect([await knows(memory, aside), await memory.texts({ workspace: path })]).toEqual([true, ['Hello again.']])
})

test.each([
  ['a new remote', (path) => git(path, 'remote', 'set-url', 'origin', 'git@example.test:new/name.git')],
  [
    'a branch with a history of its own',
    (path) => (git(path, 'checkout', '--orphan', 'pages'), git(path, 'commit', '--allow-empty', '-m', 'x')),
  ],
  ['being restored from a copy', (path) => cpSync(moved(path), path, { recursive: true })],
])('a repository keeps its memory through %s', async (_, change) => {
  const path = repository({ remote: REMOTE })
  const memory = await memoryOf(path)
  await takes(memory, path)
  change(path)
  await takes(memory, path)
  expect([await knows(memory, path), (await memory.workspaces()).length]).toEqual([true, 1])
})

test('a worktree and a submodule belong to their repository, even once they have been removed', async () => {
  const [main, worktree] = [repository(), newPath('feature')]
  git(main, 'worktree', 'add', worktree)
  git(main, 'submodule', 'add', repository(), 'vendor/lib')
  const submodule = join(main, 'vendor/lib')
  const memory = await memoryOf(worktree)
  await memory.talk(['In the submodule.'], { workspace: submodule, session: 'second' })
  git(main, 'worktree', 'remove', worktree)
  remove(submodule)

  // As backfill does after a restart, for sessions that are stored and for those that are not.
  await memory.markBackfilled({ id: 'first', workspace: worktree }, '1')
  for (const workspace of [worktree, join(worktree, 'src'), submodule]) await takes(memory, workspace)
  expect(await memory.workspaces()).toMatchObject([{ path: main, entries: 5 }])
  expect((await memory.sessions({ workspace: main })).map(({ id }) => id)).toContain('first')
})

test.each([
  ['D:\\a', '/mnt/d/a', true],
  ['/mnt/d/Code/A', 'd:/code/a', true],
  ['\\\\wsl$\\Ubuntu\\home\\me\\a', '\\\\wsl.localhost\\Ubuntu\\home\\me\\a', true],
  ['\\\\wsl$\\Ubuntu\\home\\me\\a', '\\\\wsl$\\Debian\\home\\me\\a', false],
  ['/mnt/data/a', 'D:\\ata\\a', false],
  ['/mnt/d/A', '/mnt/d/a', false],
])('%s and %s are one workspace: %s', async (first, second, areOne) => {
  const memory = await memoryOf(first)
  expect(await knows(memory, second)).toBe(areOne)
  await takes(memory, second)
  expect(await memory.workspaces()).toHaveLength(areOne ? 1 : 2)
})

test('without git, a checkout is still itself', async () => {
  const old = repository({ remote: REMOTE })
  mkdirSync(join(old, 'src'))
  vi.stubEnv('PATH', '')
  onTestFinished(() => vi.unstubAllEnvs())
  const memory = await memoryOf(old)
  expect([await knows(memory, join(old, 'src')), await knows(memory, moved(old))]).toEqual([true, true])
  expect((await memory.condition()).problems).toEqual([])
})

describe("another machine's backup", () => {
  test.each([REMOTE, undefined])(
    'is offered the same project here, whichever is stored first: remote %s',
    async (remote) => {
      const theirs = repository({ remote })
      const backup = await backUp(await memoryOf(theirs))
      const ours = cloneOf(theirs, { remote })
      remove(theirs)
      const [used, unused] = [await scratchMemory(), await scratchMemory()]
      await takes(used, ours)
      const { joins, advice } = await used.importFrom(backup)
      await unused.importFrom(backup)
      expect([joins, advice]).toEqual([
        [{ from: theirs, to: ours }],
        [expect.stringContaining('may be the same project')],
      ])
      expect([await knows(used, ours), await knows(unused, ours)]).toEqual([false, false])

      await used.moveWorkspace(joins[0])
      await unused.answerOffer({ id: 'new', workspace: ours }, { join: true })
      for (const memory of [used, unused])
        expect([await knows(memory, ours), await memory.workspaces()]).toMatchObject([true, [{ path: ours }]])
    },
  )

  test('is one workspace with the same repository at the same path, and not with a later clone there', async () => {
    const path = repository({ remote: REMOTE })
    const backup = await backUp(await memoryOf(path))
    const source = moved(path)
    cloneOf(source, { at: path, remote: REMOTE })
    const memory = await scratchMemory()
    await memory.importFrom(backup)
    await memory.idle()
    expect(await knows(memory, path)).toBe(true)
    remove(path)
    expect(await knows(memory, cloneOf(source, { at: path, remote: REMOTE }))).toBe(false)
  })

  test('stays apart from another repository at the same path, which its pause covers too', async () => {
    const path = repository()
    const there = await memoryOf(path)
    await there.setRecording({ workspace: path, on: false })
    const backup = await backUp(there)
    remove(path)
    const memory = await scratchMemory()
    await takes(memory, repository({ at: path }))
    for (let times = 0; times < 2; times++) await memory.importFrom(backup)
    expect([await knows(memory, path), await takes(memory, path), (await memory.workspaces()).length]).toEqual([
      false,
      false,
      2,
    ])
  })

  test('restores what was joined as joined, and what was apart as apart', async () => {
    const first = repository({ remote: REMOTE })
    const second = cloneOf(first, { remote: REMOTE })
    const there = await memoryOf(first)
    for (const path of [second, '/work/notes']) await takes(there, path)
    await there.moveWorkspace({ from: '/work/notes', to: first })
    const memory = await scratchMemory()
    await memory.importFrom(await backUp(there))
    expect(await memory.workspaces()).toEqual(await there.workspaces())
    expect(await memory.workspaces()).toMatchObject([
      { path: first, joined: [{ path: '/work/notes' }], alike: [second] },
      { path: second },
    ])
  })
})

describe('a join by hand', () => {
  test('is previewed, keeps the stricter choice, and can be undone', async () => {
    const memory = await memoryOf('/work/old')
    await takes(memory, '/work/new')
    await memory.setRecording({ workspace: '/work/old', on: false })
    const paths = { from: '/work/old', to: '/work/new' }
    expect(await memory.previewMove(paths)).toMatchObject({ from: { entries: 1 }, to: { entries: 1 }, excluded: true })
    expect(await knows(memory, '/work/new')).toBe(false)

    for (let times = 0; times < 2; times++) await memory.moveWorkspace(paths)
    expect([await knows(memory, '/work/new'), await takes(memory, '/work/new')]).toEqual([true, false])
    await memory.separateFolder('/work/old')
    expect([
      await knows(memory, '/work/new'),
      await takes(memory, '/work/new'),
      await takes(memory, '/work/old'),
    ]).toEqual([false, true, false])
  })

  test('keeps off the record what was said in the other’s pause while they were joined, and no more', async () => {
    const memory = await memoryOf('/work/old')
    await takes(memory, '/work/new')
    await memory.setRecording({ workspace: '/work/old', on: false })
    async function moment() {
      await sleep(3)
      const time = Date.now()
      await sleep(3)
      return time
    }
    for (let times = 0; times < 2; times++) {
      const before = await moment()
      await memory.moveWorkspace({ from: '/work/old', to: '/work/new' })
      const during = await moment()
      await memory.separateFolder('/work/old')
      const taken = []
      for (const time of [before, during, await moment()]) taken.push(await takes(memory, '/work/new', time))
      expect(taken).toEqual([true, false, true])
    }
  })

  test('takes labels, which are unique, refuses a workspace itself, and leaves no mistyped one behind', async () => {
    const memory = await memoryOf('/work/old')
    await takes(memory, '/work/new')
    await expect(memory.labelWorkspace({ workspace: '/work/new', label: 'old' })).rejects.toThrow(/label/)
    await expect(memory.moveWorkspace({ from: 'old', to: '/work/old' })).rejects.toMatchObject({ code: 'invalid' })
    await memory.moveWorkspace({ from: 'old', to: '/work/nwe' })
    await memory.separateFolder('/work/old')
    expect((await memory.workspaces()).map(({ label }) => label).sort()).toEqual(['new', 'old'])
  })

  test('lets what was said in one correct what was said in the other, and a forgetting take both', async () => {
    const memory = await scratchMemory()
    const [old] = await memory.talk(['The staging port is 8140.'], { workspace: '/work/old' })
    await memory.talk(['The staging port is now 9275.'], { workspace: '/work/new', daysAgo: 2 })
    await memory.moveWorkspace({ from: '/work/old', to: '/work/new' })
    await memory.idle()
    expect((await memory.read(old)).record.supersededBy).not.toBeNull()
    expect(await memory.forget({ workspace: '/work/new' })).toMatchObject({ erased: 2 })
    expect([await memory.workspaces(), filesHolding(memory.dataDir, '/work/old')]).toEqual([[], []])
  })

  test('leaves a kept rule and a correction with the words that they came from', async () => {
    const memory = await memoryOf('/work/new')
    const facts = [{ kind: 'rule', statement: 'Indent with tabs.', quote: 'we use tabs' }]
    await memory.teach(['we use tabs'], { facts }, { workspace: '/work/old' })
    const [ref] = await memory.talk(['The port is 8140.'], { workspace: '/work/old' })
    await memory.moveWorkspace({ from: '/work/old', to: '/work/new' })
    await memory.keep({ id: (await memory.learnedRules('/work/new'))[0].id })
    await memory.correct({ ref, text: 'The port is 9275.' })
    await memory.remember({ text: 'Written there.', workspace: '/work/old' })
    await memory.separateFolder('/work/old')
    expect(await memory.texts({ workspace: '/work/old', source: 'note' })).toHaveLength(3)
  })

  test('does not carry a forgetting over to the older history of the other', async () => {
    const memory = await memoryOf('/work/a')
    await memory.forget({ workspace: '/work/a' })
    await takes(memory, '/work/a', Date.now() + 1)
    await memory.moveWorkspace({ from: '/work/a', to: '/work/b' })
    const other = await scratchMemory()
    await other.talk(['Our mascot is Pemberton.'], { workspace: '/work/b' })
    await memory.importFrom(await backUp(other))
    expect([await knows(memory, '/work/b'), await takes(memory, '/work/a', Date.now() - DAY)]).toEqual([true, false])
  })

  test('of a workspace that is not stored is refused', async () => {
    await expect((await scratchMemory()).moveWorkspace({ from: '/work/typo', to: '/work/new' })).rejects.toThrow(
      'from: no workspace',
    )
  })
})

test("lines of the asking session's branch and subfolder come first, and the others say where they are from", async () => {
  const root = repository()
  for (const name of ['api', 'web']) mkdirSync(join(root, name))
  const memory = await scratchMemory()
  const say = (text, folder) => memory.talk([text], { workspace: join(root, folder), daysAgo: 0 })
  await say('Lint warnings go to the alder channel.', 'api')
  await say('Lint warnings go to the birch channel.', 'web')
  git(root, 'checkout', '-b', 'trial')
  await say('Lint warnings go to the cedar channel.', 'api')
  await memory.talk(['An old lint remark.'], { workspace: root })
  git(root, 'checkout', 'main')

  const workspace = join(root, 'api')
  expect((await memory.search('lint warnings channel', { prefer: workspace }))[0].text).toContain('alder')
  const given = await memory.ask('Which channel do lint warnings go to?', { workspace })
  for (const line of [/user: .*alder/, /user \(in web\/\): .*birch/, /user \(on branch trial\): .*cedar/])
    expect(given).toMatch(line)

  const restored = await scratchMemory()
  await restored.importFrom(await backUp(memory))
  expect((await restored.recent()).records.map(({ branch, subfolder }) => [branch, subfolder])).toEqual([
    ['trial', 'api'],
    ['main', 'web'],
    ['main', 'api'],
    [null, null],
  ])
})

test("a stored path names its own workspace, though another's worktree lies there now", async () => {
  const [app, old] = [repository(), newPath('old')]
  mkdirSync(old)
  const memory = await memoryOf(old)
  await takes(memory, app)
  remove(old)
  git(app, 'worktree', 'add', old)
  await memory.labelWorkspace({ workspace: old, label: 'Former' })
  expect((await memory.workspaces()).find(({ label }) => label === 'Former').path).toBe(old)
  expect((await memory.project({ workspace: old })).workspace).toBe(old)
})

test('a repository whose .git is a file joins a pause as soon as it has the same remote', async () => {
  const [paused, other] = [repository({ remote: REMOTE }), scratchDir()]
  git(other, 'init', '--separate-git-dir', newPath())
  const memory = await memoryOf(other)
  await memory.setRecording({ workspace: paused, on: false })
  git(other, 'remote', 'add', 'origin', REMOTE)
  expect(await takes(memory, other)).toBe(false)
})

test('a pause reaches a stored repository inside a worktree at once, so that no model reads it', async () => {
  const [root, worktree] = [repository(), newPath('fix')]
  git(root, 'worktree', 'add', worktree)
  const inner = join(worktree, 'inner')
  git(worktree, 'init', inner)
  const memory = await memoryOf(root)
  await memory.talk(['The inner database is called heron.', 'Noted.'], { workspace: inner })
  await memory.setRecording({ workspace: root, on: false })
  expect((await memory.workspaces()).map(({ excluded }) => excluded)).toEqual([true, true])
  expect(await memory.nextFactBatch()).toBeFalsy()
})

test('a repository inside a clone keeps out what was said during the pause of its original, however late it comes', async () => {
  const root = repository({ remote: REMOTE })
  const clone = cloneOf(root, { remote: REMOTE })
  const memory = await memoryOf(root)
  await takes(memory, clone)
  git(clone, 'init', 'inner')
  await memory.setRecording({ workspace: root, on: false })
  const during = Date.now()
  await sleep(3)
  await memory.setRecording({ workspace: root, on: true })
  const inner = join(clone, 'inner')
  expect([await takes(memory, inner, during), await takes(memory, inner, Date.now() + 1)]).toEqual([false, true])
})

test('a folder that has become a clone while it was joined stays in the pause once it is separated', async () => {
  const [paused, other] = [repository({ remote: REMOTE }), repository()]
  const memory = await memoryOf(paused)
  await takes(memory, other)
  await memory.setRecording({ workspace: paused, on: false })
  await memory.moveWorkspace({ from: other, to: paused })
  git(other, 'remote', 'add', 'origin', REMOTE)
  await takes(memory, other)
  await memory.separateFolder(other)
  expect((await memory.workspaces()).map(({ excluded }) => excluded)).toEqual([true, true])
})
