// DSH's session logs, as each generation of host offers them.
import { prompt } from './stand-in-host.js'

class SessionFormatUnsupportedError extends Error {
  name = 'SessionFormatUnsupportedError'
}

/** `generation` is `rc.8`, or `newer` for 0.1.5 and later. `reads` has the id of each log that is read. */
export function standInLogs(generation) {
  const logs = new Map()
  const reads = []
  let changes = 0
  const isNewer = generation === 'newer'
  const list = async () =>
    Array.from(logs.values(), ({ header, events }) => ({
      header,
      // That of a log in an older format ends in a hash of every session's file.
      revision: `1:2:${events.length}:4:5${isNewer ? `:hash${changes}` : ''}`,
    }))
  async function read(id) {
    reads.push(id)
    const { header, events, failure } = logs.get(id)
    if (failure) throw failure
    if (isNewer && header.origin === 'subagent') throw new SessionFormatUnsupportedError('unsupported descriptor')
    return { events }
  }
  const handles = new Set()
  async function open(id, access) {
    if (access !== 'read') throw new Error('It would take the write lock.')
    const result = await read(id)
    const handle = { read: async () => result, close: async () => void handles.delete(handle) }
    return handles.add(handle) && handle
  }
  async function readSession(id) {
    reads.push(...logs.keys())
    if (isNewer && logs.get(id).header.isSeeded) throw new Error('seeded session constructor')
    return read(id)
  }

  return {
    reads,
    handles,
    services: {
      sessionQuery: { readSession },
      sessionPersistence: isNewer ? { list, open } : { listSnapshots: list, inspect: read },
    },
    /** Adds a message to a log, which it makes if need be. */
    append: (id, words, { failure, ...header } = {}) => {
      if (!logs.has(id))
        logs.set(id, { header: { id, version: isNewer ? 4 : 0, cwd: '/work/shop', ...header }, events: [], failure })
      const { events } = logs.get(id)
      events.push({
        type: 'user/message',
        seq: events.length,
        time: Date.now(),
        data: prompt(`${id}:${events.length}`, words),
      })
      changes++
    },
  }
}
