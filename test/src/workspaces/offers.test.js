// A folder that only resembles a known one has none of its memory until the user joins them.
import { cpSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, test } from 'vitest'
import { cloneOf, git, knows, memoryOf, newPath, repository, takes } from '../../support/git.js'
import { DAY, scratchMemory } from '../../support/memory.js'

const REMOTE = 'git@example.test:team/shop.git'
const remove = (path) => rmSync(path, { recursive: true })
const at = (workspace) => ({ id: crypto.randomUUID(), workspace })
const offered = async (memory, path) => (await memory.sessionState(at(path))).offers

function inside(path, name) {
  mkdirSync(join(path, name), { recursive: true })
  return join(path, name)
}

test.each([
  ['another clone', 'remote', (path) => cloneOf(path, { remote: 'https://me:invented@example.test/Team/shop' })],
  ['a clone without a remote', 'history', (path) => cloneOf(path)],
  ['a new repository in the same folder', 'path', (path) => (remove(join(path, '.git')), repository({ at: path }))],
  ['a repository in a subfolder', 'inside', (path) => repository({ at: join(path, 'api') })],
  [
    'a folder that git ignores',
    'inside',
    (path) => (writeFileSync(join(path, '.gitignore'), 'clients/'), inside(path, 'clients/acme')),
  ],
])('%s is offered the join, and has the memory after it', async (_, why, make) => {
  const known = repository({ remote: REMOTE })
  const memory = await memoryOf(known)
  await takes(memory, known)
  const path = make(known)
  for (let turns = 0; turns < 2; turns++) {
    expect([await knows(memory, path), await offered(memory, path)]).toMatchObject([false, [{ why, entries: 2 }]])
    await takes(memory, path)
  }
  await memory.answerOffer(at(path), { join: true })
  expect([await knows(memory, path), await offered(memory, path), (await memory.workspaces()).length]).toEqual([
    true,
    [],
    1,
  ])
})

test('projects that a repository ignores share nothing with each other', async () => {
  const root = repository()
  writeFileSync(join(root, '.gitignore'), '*\n')
  const memory = await memoryOf(inside(root, 'clients/acme'))
  expect([await knows(memory, inside(root, 'clients/globex')), await knows(memory, root)]).toEqual([false, false])
})

test('a fork is offered nothing, nor is the older of two clones, nor one that was kept apart', async () => {
  const known = repository({ remote: REMOTE })
  const memory = await memoryOf(known)
  const [fork, clone] = ['git@example.test:me/shop.git', REMOTE].map((remote) => cloneOf(known, { remote }))
  await takes(memory, clone)
  await memory.answerOffer(at(clone), { join: false })
  expect(await Promise.all([fork, known, clone].map((path) => offered(memory, path)))).toEqual([[], [], []])
  await expect(memory.answerOffer(at(fork), { join: true })).rejects.toThrow('No join is on offer')
})

test('"always" joins each later clone of that remote, at any path, until it is stopped', async () => {
  const origin = repository()
  const path = cloneOf(origin, { remote: REMOTE })
  const memory = await memoryOf(path)
  const afresh = () => (remove(path), cloneOf(origin, { at: path, remote: REMOTE }))
  await memory.answerOffer(at(afresh()), { join: true, always: true })
  for (let day = 0; day < 3; day++)
    expect([await knows(memory, afresh()), await takes(memory, path)]).toEqual([true, true])
  expect(await knows(memory, cloneOf(origin, { remote: REMOTE }))).toBe(true)
  expect(await knows(memory, cloneOf(origin, { remote: 'git@example.test:me/own.git' }))).toBe(false)
  expect(await memory.workspaces()).toMatchObject([{ path, takesClones: true }])
  await memory.stopTakingClones(path)
  expect(await knows(memory, afresh())).toBe(false)
})

test('without a window, the band says that the join can be offered', async () => {
  const known = repository({ remote: REMOTE })
  const memory = await memoryOf(known)
  const session = at(cloneOf(known, { remote: REMOTE }))
  expect((await memory.turn('Hello', { session, isHeadless: true })).band).toMatch(
    /resembles the project “shop”.*dsh-memory-band join/,
  )
  expect((await memory.turn('Hello', { session })).band).not.toContain('resembles')
})

test.each([
  ['a repository', repository],
  ['a plain folder', () => inside(newPath(), 'starter')],
])('a second copy of %s has nothing of the first, nor of the original', async (_, make) => {
  const [starter, copy] = [make(), newPath()]
  const memory = await memoryOf(starter)
  await takes(memory, starter)
  cpSync(starter, copy, { recursive: true })
  await memory.talk(['Our mascot is Pemberton, here too.'], { workspace: copy, daysAgo: 0 })
  remove(copy)
  cpSync(starter, copy, { recursive: true })
  expect([await knows(memory, copy), await knows(memory, starter)]).toEqual([false, true])
})

test('only what is said now, on the record, writes the id, and two stores share it', async () => {
  const path = repository()
  const hasId = () => existsSync(join(path, '.git/dsh-memory-band-id'))
  const memory = await memoryOf(path)
  await takes(memory, path, Date.now() - DAY)
  await knows(memory, path)
  await memory.remember({ text: 'A note.', workspace: path })
  await memory.setRecording({ workspace: path, on: false })
  await takes(memory, path)
  expect(hasId()).toBe(false)
  await memory.setRecording({ workspace: path, on: true })
  await takes(memory, path, Date.now() + 1)
  await takes(await scratchMemory(), path)
  expect([hasId(), await knows(memory, path), git(path, 'status', '--short').length]).toEqual([true, true, 0])
})

test('a plain folder keeps its memory when it is renamed, and where stamps have not stayed steady', async () => {
  const [path, renamed] = [inside(newPath(), 'notes'), newPath()]
  const memory = await memoryOf(path)
  renameSync(path, renamed)
  expect([await knows(memory, renamed), await takes(memory, renamed)]).toEqual([true, true])
  new Database(join(memory.dataDir, 'memory.db'))
    .exec(`update folder set stamp = '1-1', volume = 'mounted otherwise'`)
    .close()
  expect(await knows(memory, renamed)).toBe(true)
})

test('a join that format 4 made by itself is listed while both folders exist, until it is confirmed', async () => {
  const first = repository({ remote: REMOTE })
  const [second, gone] = [0, 1].map(() => cloneOf(first, { remote: REMOTE }))
  const memory = await memoryOf(first)
  for (const from of [second, gone]) {
    await takes(memory, from)
    await memory.moveWorkspace({ from, to: first })
  }
  new Database(join(memory.dataDir, 'memory.db')).exec('update folder set automatic = joined not null').close()
  remove(gone)
  const doubtful = async () =>
    (await memory.workspaces())[0].joined.flatMap(({ path, doubtful }) => (doubtful ? path : []))
  expect(await doubtful()).toEqual([second])
  await memory.confirmJoin(second)
  expect([await doubtful(), await knows(memory, second)]).toEqual([[], true])
})

test('another repository in the very same folder is new, though the first had no id', async () => {
  const path = repository({ remote: REMOTE })
  const memory = await memoryOf(path)
  remove(join(path, '.git'))
  expect(await knows(memory, repository({ at: path }))).toBe(false)
})

test("one store's id outlasts another's, when the checkout has been restored from a copy", async () => {
  const [path, aside] = [repository(), newPath()]
  const memory = await memoryOf(path)
  await takes(memory, path)
  renameSync(path, aside)
  cpSync(aside, path, { recursive: true })
  await takes(await scratchMemory(), path)
  expect(await knows(memory, path)).toBe(true)
})
