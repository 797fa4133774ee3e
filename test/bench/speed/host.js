// The plugin, its tool and /memory in the real DSH, with a mock model.
import { setTimeout as sleep } from 'node:timers/promises'
import { createHost } from '../../support/host.js'
import { percentile, WORKSPACE } from '../harness.js'
import { timed } from './workload.js'

/** A plugin that reports the event loop's longest stall since it was last asked. */
const METER = `
  import { monitorEventLoopDelay } from 'node:perf_hooks'
  export const inject = ['webServer']
  export function apply(ctx) {
    const delay = monitorEventLoopDelay({ resolution: 1 })
    delay.enable()
    function handler(_, response) {
      response.end(String(delay.max / 1e6))
      delay.reset()
    }
    ctx.effect(() => ctx.webServer.register({ kind: 'prefix', path: '/meter', handler }))
  }`

const spreadOf = (values) => [0.5, 0.95, 1].map((share) => percentile(values, share))

async function stallsOf(web, model, prompts) {
  const stall = async () => Number(await (await fetch(`${web.url}/meter/`)).text())
  await web.say(await web.newSession(), 'hello')
  const sessionId = await web.newSession()
  const stalls = []
  for (const text of prompts) {
    const asked = model.steps().length
    await stall()
    // Polling DSH for the turn's end would itself stall it.
    await web.rpc('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] })
    while (model.steps().length === asked) await sleep(10)
    await sleep(100)
    stalls.push(await stall())
  }
  return spreadOf(stalls)
}

export async function* host({ dataDir, questions, pastes, hugeMessage }) {
  const dsh = await createHost()
  try {
    await dsh.installPlugin('meter', METER)
    const prompts = [...questions, ...pastes]
    const bare = await dsh.web()
    yield ['stall without the plugin, ms p50 / p95 / most', ...(await stallsOf(bare, dsh.model, prompts))]
    await bare.stop()

    await dsh.install('web')
    dsh.configure('web', { config: { dataDir, backfill: false } })
    const web = await dsh.web()
    await web.api.post('/workspaces/move', { from: WORKSPACE, to: dsh.workspace })
    try {
      yield ['stall with it, ms p50 / p95 / most', ...(await stallsOf(web, dsh.model, prompts))]
      const waits = async (limit) =>
        (await web.api.get('/turns', { limit })).turns.map(({ milliseconds, silence }) =>
          ['deadline', 'failure'].includes(silence) ? Infinity : milliseconds,
        )
      yield ["a turn's wait, ms p50 / p95 / most", ...spreadOf(await waits(prompts.length))]

      const some = questions.slice(0, 20)
      const session = await web.newSession()
      yield timed('/memory search', some, (text) => web.command(session, `/memory search ${text}`))
      yield timed('/memory brief', 5, () => web.command(session, '/memory brief'))
      const call = (query) => ({ tool: 'memory_band', args: { action: 'recall', query } })
      await web.say(session, 'Look these up.', ...some.map(call), 'Done.')
      const events = await web.events(session)
      const [calls, results] = ['tool/call', 'tool/result'].map((kind) => events.filter(({ type }) => type === kind))
      yield [
        "the tool's recall, ms p50 / p95 / most",
        ...spreadOf(results.map(({ time }, at) => time - calls[at].time)),
      ]

      await web.say(await web.newSession(), hugeMessage)
      await sleep(2000)
      yield ['the wait of a turn of a million characters, ms', ...(await waits(1))]
    } finally {
      await web.api.post('/workspaces/separate', { path: WORKSPACE })
    }
  } finally {
    await dsh.close()
  }
}
