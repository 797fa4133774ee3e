// What the plugin costs inside the real DSH: node test/bench/host.js
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { openMemory } from '../../dist/memory.js'
import { estimateTokens } from '../../src/text/estimate.ts'
import { corpus, fill } from '../support/corpus.js'
import { blocksIn, createHost } from '../support/host.js'
import { BACKGROUND, SCENARIOS, SMALL_TALK, UNRELATED_TASKS } from '../support/scenarios.js'
import { millisecondsOf, percentile, rounded } from './harness.js'

/** A plugin that reports the event loop's longest stall since it was last asked, and writes in bulk on request. */
const METER = `
  import { monitorEventLoopDelay } from 'node:perf_hooks'
  export const inject = ['webServer']
  export function apply(ctx) {
    const delay = monitorEventLoopDelay({ resolution: 1 })
    delay.enable()
    const lazy = Array.from({ length: 20000 }, (_, at) => ({ id: 'bulk' + at, role: 'tool', text: (at + ' lines of output ').repeat(50) }))
    // Real strings; repeat() would leave them to be built during the measurement.
    const bulk = structuredClone(lazy)
    const handler = async (request, response) => {
      if (request.url.endsWith('bulk')) await ctx.get('memoryBand').record({ id: 'bulk' }, bulk)
      response.end(String(delay.max / 1e6))
      delay.reset()
    }
    ctx.effect(() => ctx.webServer.register({ kind: 'prefix', path: '/meter', handler }))
  }`

const host = await createHost()
try {
  const meter = host.folder('meter')
  writeFileSync(join(meter, 'index.js'), METER)
  writeFileSync(join(meter, 'patch.yml'), '[{ insert: [{ id: meter, name: meter }] }]')
  writeFileSync(
    join(meter, 'package.json'),
    '{ "name": "meter", "type": "module", "main": "index.js", "dsh": { "bundle": { "patch": "./patch.yml" } } }',
  )
  await host.install('web', meter)

  const memory = await openMemory({ dataDir: host.dataDir })
  await fill(memory, 20_000, host.workspace)
  for (const [at, [days, text]] of SCENARIOS.flatMap(([, turns]) => turns).entries()) {
    const time = Date.now() - days * 86_400_000 + 3_600_000 + at * 1000
    await memory.record({ id: `fact${at}`, workspace: host.workspace }, [{ id: `fact${at}`, role: 'user', text, time }])
  }

  // One turn in five asks about the past, one is small talk, and three are other work.
  const work = [...BACKGROUND.map(([user]) => user), ...UNRELATED_TASKS]
  const promptAt = (turn) =>
    [SCENARIOS[(turn / 5) * 2]?.[2], SMALL_TALK[turn % SMALL_TALK.length]][turn % 5] ?? work[turn % work.length]

  async function measure() {
    const web = await host.web()
    const stall = async (path = '') => Number(await (await fetch(`${web.url}/meter/${path}`)).text())
    async function stallsOf(prompts, session) {
      const stalls = []
      for (const text of prompts) {
        const sessionId = session ?? (await web.newSession())
        const asked = host.model.steps().length
        await stall()
        // Polling DSH for the turn's end would itself stall it.
        await web.rpc('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] })
        while (host.model.steps().length === asked) await new Promise((resolve) => setTimeout(resolve, 10))
        await new Promise((resolve) => setTimeout(resolve, 100))
        stalls.push(await stall())
      }
      return stalls
    }
    await web.say(await web.newSession(), 'hello')
    const session = await web.newSession()
    const turns = await stallsOf(
      Array.from({ length: 100 }, (_, turn) => promptAt(turn)),
      session,
    )
    const pastes = await stallsOf(Array.from({ length: 5 }, corpus(3).paste), session)
    const row = {
      'turn p50': percentile(turns, 0.5),
      'turn p95': percentile(turns, 0.95),
      'turn max': Math.max(...turns),
      'paste max': Math.max(...pastes),
    }
    return { web, stall, row, step: host.model.steps(session)[99] }
  }

  const bare = await measure()
  for (let count = 0; count < 200; count++)
    await bare.web.say(await bare.web.newSession({ cwd: host.folder('old') }), promptAt(count))
  await bare.web.stop()
  await host.install('web')
  const catchingUp = await host.web()
  const backfill = await millisecondsOf(async () => {
    while (Object.keys(await memory.backfilled()).length < 202) await new Promise((resolve) => setTimeout(resolve, 100))
  })
  await catchingUp.stop()
  await memory.forget({ workspace: host.workspace, from: Date.now() - 3_600_000 })

  const ours = await measure()
  await ours.stall()
  ours.row['bulk write'] = await ours.stall('bulk')
  const round = (row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, rounded(value)]))
  console.log("Longest stall of DSH's event loop, in ms")
  console.table({ 'without the plugin': round(bare.row), 'with it': round(ours.row) })
  const tokensOf = (kind) => Math.round(estimateTokens(blocksIn(ours.step, kind).join('')))
  console.log(
    `100 turns added ${tokensOf()} tokens: ${tokensOf('band')} of band, and ${tokensOf('recall')} in ${blocksIn(ours.step, 'recall').length} recalls`,
  )
  console.log(`Backfill of 202 sessions took ${rounded(backfill / 1000)} s`)
  await memory.close()
} finally {
  await host.close()
}
