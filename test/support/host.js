// Drives the real DSH in a scratch home, with telemetry off and the mock model.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { apiAt } from './api.js'
import { installDsh, packTarball } from './install.js'
import { startMockModel, wireText } from './mock-model.js'

export const PLUGIN = 'dsh-memory-band'

export async function waitFor(check, what) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(25)) {
    const value = await check()
    if (value) return value
  }
  throw new Error(`Timed out waiting for ${what}`)
}

/** The plugin's blocks in a model request, optionally of one kind. */
export const blocksIn = (step, kind = '') =>
  step.messages
    .filter(({ role }) => role === 'user')
    .flatMap((message) => wireText(message).match(/^<memory kind=[^]*?^<\/memory>$/gm) ?? [])
    .filter((block) => block.startsWith(`<memory kind="${kind}`))

function webClient(url, run, { model, workspace }) {
  async function rpc(method, payload) {
    const response = await fetch(`${url}/api/${method}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload }),
    })
    const { result } = await response.json()
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
    return result.value
  }
  const events = async (sessionId, maxMessages) =>
    (await rpc('session.history', { sessionId, maxMessages })).events.map(({ event }) => event)

  return {
    url,
    rpc,
    events,
    stop: run.stop,
    output: run.output,
    api: apiAt(`${url}/${PLUGIN}/`),
    newSession: async (fields) => (await rpc('session.create', { cwd: workspace, ...fields })).sessionId,
    command: async (agentId, line) => (await rpc('commands/execute', { args: { agentId, line, images: [] } })).result,

    /** Runs a turn, which must complete, and returns its first model request. */
    async say(sessionId, text, ...replies) {
      model.script(...replies)
      const asked = model.steps(sessionId).length
      const last = (await events(sessionId, 1)).at(-1)?.seq ?? -1
      await rpc('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] })
      const isEnd = ({ type, seq }) => type === 'turn/end' && seq > last
      const { data } = await waitFor(async () => (await events(sessionId, 4)).find(isEnd), 'the turn to end')
      if (data.reason.kind !== 'completed') throw new Error(`The turn failed: ${JSON.stringify(data.reason)}`)
      return model.steps(sessionId)[asked]
    },
  }
}

export async function createHost() {
  const modules = installDsh()
  const model = await startMockModel()
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'memory-host-')))
  const folder = (name) => {
    mkdirSync(join(root, name), { recursive: true })
    return join(root, name)
  }
  const [home, workspace] = [folder('home'), folder('workspace')]
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([key]) => !/^(?:DSH_|DEEPSEEK_|PATH$)/i.test(key))),
    PATH: [dirname(process.execPath), join(modules, '.bin'), process.env.PATH].join(delimiter),
    DSH_HOME: home,
    DSH_AGENTS_HOME: join(root, 'agents'),
    DSH_TELEMETRY_DISABLED: '1',
    DEEPSEEK_API_KEY: 'mock-key',
    DEEPSEEK_BASE_URL: model.url,
    DEEPSEEK_SEARCH_BASE_URL: model.url,
  }
  const runs = []

  function start(args, cwd = workspace) {
    const bin = join(modules, '@deepseek-ai/dsh/lib/bin.js')
    const child = spawn(process.execPath, [bin, ...args], { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] })
    let output = ''
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text))
    const closed = once(child, 'close')
    const stop = async (signal = 'SIGTERM') => {
      child.kill(signal)
      await closed
    }
    runs.push({ child, closed, stop, output: () => output })
    return runs.at(-1)
  }

  async function dsh(args, cwd) {
    const run = start(args, cwd)
    const [code] = await run.closed
    if (code !== 0) throw new Error(`dsh ${args.join(' ')} failed:\n${run.output()}`)
    return run.output()
  }

  return {
    model,
    root,
    home,
    workspace,
    folder,
    dsh,
    dataDir: join(home, PLUGIN),
    install: (profile, spec = packTarball(root).path) => dsh(['plugin', '--profile', profile, 'add', spec]),

    /** Installs another plugin, of one file, in the web profile. */
    installPlugin(name, source) {
      const manifest = {
        name,
        version: '0.0.0',
        type: 'module',
        main: 'index.js',
        dsh: { bundle: { patch: './patch.yml' } },
      }
      const patch = [{ insert: [{ id: name, name }] }]
      const files = { 'package.json': JSON.stringify(manifest), 'patch.yml': JSON.stringify(patch), 'index.js': source }
      for (const [file, text] of Object.entries(files)) writeFileSync(join(folder(name), file), text)
      return dsh(['plugin', '--profile', 'web', 'add', folder(name)])
    },

    /** Replaces the plugin's row in the profile; a running host applies it live. */
    configure(profile, row) {
      writeFileSync(join(root, 'patch'), JSON.stringify([{ id: PLUGIN, ...row }]))
      renameSync(join(root, 'patch'), join(home, 'profiles', profile, 'cordis.patch.yml'))
    },

    /** Runs one turn in a new headless session, and returns its first model request. */
    async headless(task, ...replies) {
      model.script(...replies)
      const asked = model.steps().length
      await dsh(['--profile', 'headless', task])
      return model.steps()[asked]
    },

    async web(cwd) {
      const run = start(['web', '--no-open', '--host', '127.0.0.1', '--port', '0'], cwd)
      const url = await waitFor(() => {
        if (run.child.exitCode !== null) throw new Error(`dsh web exited:\n${run.output()}`)
        return /(http:\/\/127\.0\.0\.1:\d+)\D/.exec(run.output())?.[1]
      }, 'dsh web to listen')
      return webClient(url, run, { model, workspace })
    },

    async close() {
      await Promise.all(runs.map((run) => run.stop('SIGKILL')))
      model.close()
      rmSync(root, { recursive: true, force: true })
    },
  }
}
