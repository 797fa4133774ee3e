import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { scratchDir, scratchMemory } from './memory.js'

const SETTINGS = ['user.name=t', 'user.email=t@example.test', 'commit.gpgsign=false', 'protocol.file.allow=always']

export const git = (cwd, ...args) =>
  execFileSync('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], { cwd, stdio: 'pipe' })

/** A path in a scratch folder of its own, where nothing is yet. */
export const newPath = (name = 'shop') => join(scratchDir(), name)

/** With a first commit of its own. A remote is only named, and never reached. */
export function repository({ at = newPath(), remote } = {}) {
  mkdirSync(at, { recursive: true })
  git(at, 'init', '--initial-branch', 'main')
  git(at, 'commit', '--allow-empty', '-m', randomUUID())
  if (remote) git(at, 'remote', 'add', 'origin', remote)
  return at
}

export function cloneOf(source, { at = newPath(), remote } = {}) {
  git(source, 'clone', source, at)
  git(at, 'remote', ...(remote ? ['set-url', 'origin', remote] : ['remove', 'origin']))
  return at
}

export async function memoryOf(workspace) {
  const memory = await scratchMemory()
  await memory.talk(['Our mascot is Pemberton.'], { workspace, session: 'first' })
  return memory
}

/** On a new session's first turn, before anything of that is stored. */
export async function knows(memory, workspace) {
  const turn = {
    session: { id: crypto.randomUUID(), workspace },
    question: 'Who is our mascot?',
    context: { messageIds: [], shown: '' },
  }
  return (await memory.prepareTurn(turn)).some(({ text }) => text.includes('Pemberton'))
}

export const takes = async (memory, workspace, time = Date.now()) =>
  (
    await memory.record({ id: crypto.randomUUID(), workspace }, [
      { id: crypto.randomUUID(), role: 'user', text: 'Hello again.', time },
    ])
  ).stored === 1
