// Checkouts are cloned, copied, moved, deleted and given remotes at random. Each has its own words and no other's.
import { cpSync, existsSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { SEEDED } from '../../support/arbitrary.js'
import { git, repository } from '../../support/git.js'
import { scratchDir, scratchMemory } from '../../support/memory.js'

const RUNS = Number(process.env.CHECKOUT_RUNS ?? 25)
const REMOTES = ['git@example.test:team/template.git', 'git@example.test:me/own.git']

const slot = fc.nat(2)
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ does: fc.constant('talk'), at: slot }) },
  { weight: 5, arbitrary: fc.record({ does: fc.constantFrom('clone', 'copy', 'move'), at: slot, from: slot }) },
  fc.record({ does: fc.constant('delete'), at: slot }),
  fc.record({ does: fc.constant('remote'), at: slot, remote: fc.constantFrom(...REMOTES, undefined) }),
)

async function play(template, steps) {
  const root = scratchDir()
  const memory = await scratchMemory()
  const pathOf = (at) => join(root, `project${at}`)
  /** By slot: the words that were said in the checkout there, and the checkouts that it is a copy of. */
  const checkouts = []
  const remove = (at) => (rmSync(pathOf(at), { recursive: true, force: true }), (checkouts[at] = undefined))
  /** By slot: the checkout that was last talked to there, unless it has since been talked to elsewhere. */
  const lastSeen = []

  for (const [count, { does, at, from, remote }] of steps.entries()) {
    const path = pathOf(at)
    if (does === 'delete') remove(at)
    if (does === 'clone') {
      remove(at)
      git(root, 'clone', template, path)
      git(path, 'remote', 'set-url', 'origin', REMOTES[0])
      checkouts[at] = { words: [] }
    }
    if ((does === 'copy' || does === 'move') && checkouts[from] && from !== at) {
      const source = checkouts[from]
      // A copy that is put at its original's own path is that project, restored.
      const idOwner = source.words.length > 0 ? source : source.idOwner
      if (idOwner && idOwner === lastSeen[at] && (does === 'copy' || idOwner !== source)) continue
      remove(at)
      if (does === 'copy') cpSync(pathOf(from), path, { recursive: true })
      else renameSync(pathOf(from), path)
      checkouts[at] = does === 'copy' ? { words: [], idOwner } : source
      if (does === 'move') remove(from)
    }
    if (does === 'remote' && existsSync(path)) {
      if (git(path, 'remote').length > 0) git(path, 'remote', 'remove', 'origin')
      if (remote) git(path, 'remote', 'add', 'origin', remote)
    }
    if (does === 'talk' && checkouts[at]) {
      const { words } = checkouts[at]
      const given = await memory.band({ workspace: path, tokens: 8000 })
      expect([...new Set(given.text.match(/word\d+x/g))].filter((word) => !words.includes(word))).toEqual([])
      expect(given.text).toContain(words.at(-1) ?? 'No earlier work')
      words.push(`word${count}x`)
      await memory.talk([`The mascot is ${words.at(-1)}.`], { workspace: path, daysAgo: 0 })
      expect((await memory.texts({ workspace: path })).length).toBe(words.length)
      for (const other of lastSeen.keys()) if (lastSeen[other] === checkouts[at]) lastSeen[other] = undefined
      lastSeen[at] = checkouts[at]
    }
  }
  await memory.close()
}

test(
  'a checkout always has its own memory, and never that of another',
  async () => {
    const template = repository()
    const opening = [
      { does: 'clone', at: 0 },
      { does: 'talk', at: 0 },
    ]
    const history = fc.array(step, { minLength: 10, maxLength: 40, size: 'max' })
    await fc.assert(
      fc.asyncProperty(history, (steps) => play(template, [...opening, ...steps])),
      { ...SEEDED, numRuns: RUNS },
    )
  },
  20_000 + RUNS * 4000,
)
