// However an upload or an export ends, no readable part of it stays behind.
import { once } from 'node:events'
import { readdirSync, readFileSync, watch } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { constants, gunzipSync } from 'node:zlib'
import { describe, expect, onTestFinished, test } from 'vitest'
import { apiAt } from '../support/api.js'
import { scratchCli } from '../support/cli.js'
import { corpus } from '../support/corpus.js'
import { backUp, jsonLines } from '../support/files.js'
import { usedMemory } from '../support/history.js'
import { filesHolding, scratchDir, scratchMemory, WORKSPACE } from '../support/memory.js'

const WORD = 'Xylophagus'
const SECRET = 'Fake9horse0000'
const STORE = /^memory\.db(?:-wal|-shm)?$/

const noteRow = (id, padding = '') => ({ type: 'note', id, time: 1, text: `${WORD} API_KEY=${SECRET} ${padding}` })

/** Besides the store itself. Half a gzip file can be read too. */
function readableIn(...folders) {
  const unpacked = (bytes) =>
    bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH }) : bytes
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((file) => file.isFile() && !STORE.test(file.name))
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) => unpacked(readFileSync(path)).includes(WORD))
}

async function serve(dataDir = scratchDir()) {
  const { start, temp } = scratchCli()
  const { stdout, stop } = start('serve', '--data-dir', dataDir)
  const [url] = /http:\S+/.exec(await once(stdout, 'data'))
  const authorization = `Bearer ${new URL(url).searchParams.get('token')}`
  const headers = { authorization, 'content-type': 'application/octet-stream' }
  return { url, headers, api: apiAt(url), stop, temp, dataDir }
}

/** Large enough that its export can be interrupted. */
async function largeStore() {
  const memory = await scratchMemory()
  const { paste } = corpus()
  const output = (_, at) => ({ id: `m${at}`, role: 'tool', text: `${WORD} ${paste()}` })
  await memory.record({ id: 's', workspace: WORKSPACE }, Array.from({ length: 1000 }, output))
  await memory.close()
  return memory.dataDir
}

describe('an upload', () => {
  const upload = async ({ url, headers }, body) =>
    (await fetch(new URL('import', url), { method: 'POST', headers, body })).json()

  test('is one request, of any size and either format', async () => {
    const server = await serve()
    const lines = jsonLines([noteRow('n')]) + `${' '.repeat(1000)}\n`.repeat(3000)
    expect(await upload(server, lines)).toMatchObject({ ok: true, report: { taken: { notes: 1 } } })
    expect(await upload(server, readFileSync(await backUp(await usedMemory())))).toMatchObject({
      ok: true,
      report: { kind: 'backup' },
    })
    expect(await upload(server, `${lines}not JSON`)).toMatchObject({
      ok: false,
      error: expect.stringContaining('line'),
    })
    expect(readableIn(server.temp, server.dataDir)).toEqual([])
    expect(filesHolding(server.dataDir, SECRET)).toEqual([])
  })

  /** Sends more than a socket holds, so the server has taken some of it, and leaves the request open. */
  async function beginUpload({ url, headers }) {
    const part = jsonLines(Array.from({ length: 2000 }, (_, at) => noteRow(`n${at}`, 'padding '.repeat(1000))))
    const sending = request(new URL('import', url), {
      method: 'POST',
      headers: { ...headers, 'content-length': 2 * part.length },
    })
    onTestFinished(() => void sending.destroy())
    const outcome = await new Promise((resolve) => {
      sending.on('response', ({ statusCode }) => resolve(statusCode)).on('error', resolve)
      sending.write(part, (error) => resolve(error ?? 'taken'))
    })
    expect(outcome).toBe('taken')
    return sending
  }

  test.each(['SIGTERM', 'SIGINT', 'SIGKILL'])('leaves nothing when the server gets %s', async (signal) => {
    const server = await serve()
    await beginUpload(server)
    await server.stop(signal)
    expect(readableIn(server.temp, server.dataDir)).toEqual([])
    expect(filesHolding(server.dataDir, SECRET)).toEqual([])
  })

  test('leaves nothing when the browser gives up', async () => {
    const server = await serve()
    ;(await beginUpload(server)).destroy()
    await expect.poll(() => readableIn(server.temp, server.dataDir)).toEqual([])
    expect(await server.api.get('/health')).toMatchObject({ status: 'ok', records: 0 })
  })
})

test.each([
  ['out.jsonl', 'SIGINT'],
  ['out.jsonl', 'SIGKILL'],
  ['out.backup.gz', 'SIGTERM'],
  ['out.backup.gz', 'SIGKILL'],
])('an export to %s leaves nothing when it gets %s', async (name, signal) => {
  const { start, temp } = scratchCli()
  const [dataDir, target] = [await largeStore(), scratchDir()]
  const writing = Promise.withResolvers()
  let writes = 0
  for (const folder of [temp, dataDir, target]) {
    // The first write may be only a header.
    const watcher = watch(folder, (event, file) => {
      if (event === 'change' && !STORE.test(file) && ++writes === 2) writing.resolve('writing')
    })
    onTestFinished(() => watcher.close())
  }

  const { closed, stop } = start('export', join(target, name), '--data-dir', dataDir)
  expect(await Promise.race([writing.promise, closed])).toBe('writing')
  await stop(signal)

  // The signal may come too late to stop it, and then the file must be whole.
  const left = readableIn(temp, dataDir, target)
  expect(left.filter((path) => path !== join(target, name))).toEqual([])
  for (const path of left) expect((await (await scratchMemory()).importFrom(path)).taken.messages).toBe(1000)
})

test.each(['SIGTERM', 'SIGKILL'])('a download leaves nothing when the server gets %s', async (signal) => {
  const { url, headers, stop, temp, dataDir } = await serve(await largeStore())
  // The body is not read, so most of it is still to be sent.
  const [response] = await once(request(new URL('export?format=jsonl', url), { headers }).end(), 'response')
  response.on('error', () => {})
  expect(response.statusCode).toBe(200)
  await stop(signal)
  response.destroy()
  expect(readableIn(temp, dataDir)).toEqual([])
})
