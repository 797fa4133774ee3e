import { spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { devNull, tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { startServer } from '../../lib/cli/serve.ts'
import { resolveConfig } from '../../lib/config.ts'
import { EventReader } from '../../lib/dsh/events.ts'
import { openCore } from '../../src/api/open.ts'
import { apiAt } from './api.js'
import { startEmbedder } from './embedder.js'
import { readerOf } from './reader.js'

export const HOUR = 3_600_000
export const DAY = 24 * HOUR
export const WORKSPACE = '/work/shop'

/** Deleted when the test ends. */
export function scratchDir() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'memory-test-')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** Adds shorthands for a test's conversation. */
export function withHelpers(memory, dataDir) {
  return Object.setPrototypeOf(
    {
      dataDir,
      /** Records texts as alternating user and assistant messages, and returns their ids. */
      async talk(
        texts,
        { session = randomUUID(), workspace = WORKSPACE, daysAgo = 10, time = Date.now() - daysAgo * DAY } = {},
      ) {
        const messages = texts.map((text, at) => ({
          id: randomUUID(),
          role: at % 2 === 0 ? 'user' : 'assistant',
          text,
          time: time + at * 1000,
        }))
        await memory.record({ id: session, workspace }, messages)
        return messages.map(({ id }) => id)
      },
      /** Has all that was said read, with nothing learned, so that only recall can bring its words. */
      summarise: () => memory.extractFacts(readerOf({ handover: { done: 'Talked it over.', open: '' } })),
      /** Records a conversation and has it read, with the answers of `reader.js`. */
      async teach(texts, script, options) {
        const ids = await this.talk(texts, options)
        await memory.extractFacts(readerOf(script))
        return ids
      },
      /** The blocks of a turn, by kind. By default it is the first of a new session. */
      async turn(question = 'Rename the cart module.', { session, shown = '', messageIds = [], ...rest } = {}) {
        const blocks = await memory.prepareTurn({
          session: { id: 'now', workspace: WORKSPACE, ...session },
          question,
          context: { messageIds, shown },
          ...rest,
        })
        const texts = blocks.map(({ kind, text }) => [kind, text])
        return { ...Object.fromEntries(texts), all: texts.map(([, text]) => text).join('\n') }
      },
      /** The block of standing notes that a new session gets. */
      async standing({ workspace = WORKSPACE } = {}) {
        const context = { messageIds: [], shown: '' }
        const blocks = await memory.prepareTurn({ session: { id: 'now', workspace }, context })
        return blocks.find(({ kind }) => kind === 'standing')
      },
      isRecording: async (session) => (await memory.sessionState(session)).recording === 'on',
      /** The learned rules of the project's page that can be given, the weightiest first. */
      learnedRules: async (workspace = WORKSPACE) =>
        (await memory.project({ workspace })).lines.filter(({ kind, given }) => kind === 'rule' && given !== 'never'),
      ask: async (question, options) => (await memory.recall(question, { workspace: WORKSPACE, ...options })).text,
      texts: async (options) => (await memory.recent({ limit: 200, ...options })).records.map(({ text }) => text),
    },
    memory,
  )
}

/** The real core on a real file, on this thread. */
export async function scratchMemory({ dataDir = scratchDir(), ...config } = {}) {
  const memory = await openCore(resolveConfig({ ...config, dataDir }), {
    eventReader: (subagent) => new EventReader(subagent),
  })
  onTestFinished(() => memory.close())
  return withHelpers(memory, dataDir)
}

/** The stand-alone server, with its worker. */
export async function scratchServer({ dataDir = scratchDir(), ...config } = {}) {
  const server = await startServer(resolveConfig({ ...config, dataDir }), 0)
  onTestFinished(() => server.close())
  return { url: server.url, api: apiAt(server.url), memory: withHelpers(server.memory, dataDir) }
}

export async function scratchEmbedder(options) {
  const embedder = await startEmbedder(options)
  onTestFinished(() => embedder.close())
  return embedder
}

/**
 * Each of these texts that is in the bytes of a folder's files, in any case, as `{ file, text }`. Another process reads
 * them, since closing a database's file would drop this one's locks on it; and git starts far sooner than Node.
 */
export function findInFiles(folder, texts) {
  const flags = ['--no-index', '--text', '--fixed-strings', '--ignore-case', '--only-matching', '--null']
  const { status, stdout, stderr } = spawnSync('git', ['grep', ...flags, ...texts.flatMap((text) => ['-e', text])], {
    cwd: folder,
    env: { ...process.env, LC_ALL: 'C', GIT_CONFIG_GLOBAL: devNull },
    encoding: 'utf8',
    maxBuffer: Infinity,
  })
  if (![0, 1].includes(status) || stderr) throw new Error(`git grep failed in ${folder}: ${stderr}`)
  return Array.from(stdout.matchAll(/^(.+)\0(.+)$/gm), ([, file, text]) => ({ file, text }))
}

export const filesHolding = (folder, text) => [...new Set(findInFiles(folder, [text]).map(({ file }) => file))]
