import { describe, expect, test } from 'vitest'
import { mount, prompt } from '../support/stand-in-host.js'
import { standInLogs } from '../support/stand-in-logs.js'

const MINUTE = { timeout: 60_000 }
const holds = (host, text) => expect.poll(() => host.memory.texts(), MINUTE).toContain(text)

describe.each(['rc.8', 'newer'])('on a host of the generation %s', (generation) => {
  test('each of 2,000 logs is read once, and a second start reads only the one that has changed', async () => {
    const { services, reads, handles, append } = standInLogs(generation)
    for (let at = 0; at < 2000; at++) append(`s${at}`, `Line ${at}.`, { createdAt: at, isSeeded: at === 5 })
    const first = await mount(services)
    await expect.poll(async () => Object.keys(await first.memory.backfilled()).length, MINUTE).toBe(2000)
    await first.dispose()
    expect([reads.splice(0).length, handles.size]).toEqual([2000, 0])

    append('s1999', 'One more.')
    await holds(await mount(services, { dataDir: first.memory.dataDir }), 'One more.')
    expect(reads).toEqual(['s1999'])
  })

  test('what another plugin imports is taken in while it runs, and a live log is not read again and again', async () => {
    const { services, reads, append } = standInLogs(generation)
    append('live', 'First.')
    const host = await mount(services)
    await holds(host, 'First.')
    append('live', 'Second.')
    host.emit(
      { header: { id: 'live', version: 0 }, deriveMessages: () => [] },
      'user/message',
      prompt('live:1', 'Second.'),
    )
    append('imported', 'From another agent.')
    await holds(host, 'From another agent.')
    expect(reads).toEqual(['live', 'imported'])
  })
})

test('a log that the host refuses is told of once, and one that failed is a problem and is tried at the next start', async () => {
  const { services, reads, append } = standInLogs('newer')
  append('helper', 'Look.', { origin: 'subagent', createdAt: 1 })
  append('damaged', 'Lost.', { failure: new Error('bad checksum'), createdAt: 2 })
  const healthOf = async ({ api }) => {
    await expect.poll(async () => (await api.get('/health')).status).toBe('degraded')
    const { problems, resolved } = await api.get('/health')
    return [problems, resolved].map((some) => some.map(({ cause }) => cause))
  }
  const problem = expect.stringMatching(/^1 of .*bad checksum/)
  const first = await mount(services)
  expect(await healthOf(first)).toEqual([[problem], [expect.stringContaining('passed over')]])
  await first.dispose()
  expect(await healthOf(await mount(services, { dataDir: first.memory.dataDir }))).toEqual([[problem], []])
  expect(reads).toEqual(['helper', 'damaged', 'damaged'])
})
