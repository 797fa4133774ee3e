// Reads a backup or a JSON Lines file as a stream of checked rows.
import { createHash } from 'node:crypto'
import { PassThrough, pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import split from 'split2'
import { MemoryError, messageOf } from '../errors.ts'
import { describeIssues, IN_SECONDS, looksLikeSeconds } from '../inputs.ts'
import { LIMITS } from '../limits.ts'
import { compileTrigger } from '../text/triggers.ts'
import { chunksOf } from '../files.ts'
import { FORMAT_VERSION, type Row, rowSchema } from './rows.ts'

/** JSON may spell one character with six. */
const LONGEST_LINE = 7 * LIMITS.messageChars

async function* decoded(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true })
  let bytes = 0
  for await (const chunk of chunks) {
    bytes += chunk.length
    if (bytes > LIMITS.importBytes)
      throw new MemoryError('too_large', `it unpacks to more than ${LIMITS.importBytes} bytes`)
    yield decoder.decode(chunk, { stream: true })
  }
  yield decoder.decode()
}

function rowOf(line: string): Row {
  const json: unknown = JSON.parse(line)
  const result = rowSchema.safeParse(json)
  if (!result.success) throw new Error(describeIssues(result.error))
  const row = result.data
  if (row.type === 'header' && row.version > FORMAT_VERSION) {
    throw new Error(`format ${row.version} is from a newer dsh-memory-band; upgrade the plugin`)
  }
  if (row.type === 'setting' && row.kind === 'rule' && row.value) compileTrigger(row.value.trigger)
  return row
}

const TIMES = new Set(['time', 'expiresAt', 'createdAt', 'storedAt', 'markedAt', 'changedAt', 'from', 'to'])

const timeInSeconds = (row: Row): [string, number] | undefined =>
  Object.entries(row).find(
    (field): field is [string, number] => TIMES.has(field[0]) && looksLikeSeconds(Number(field[1])),
  )

/** Throws at the first fault. A sealed file's checksum is only known at its end, so read it through before merging. */
export async function* readRows(descriptor: number, gzipped: boolean): AsyncGenerator<Row> {
  const lines = split(/\r\n|\r(?!$)|\n/, { maxLength: LONGEST_LINE })
  // A failure anywhere in the pipeline surfaces in the loop below.
  pipeline(chunksOf(descriptor), gzipped ? createGunzip() : new PassThrough(), decoded, lines, () => {})
  const hash = createHash('sha256')
  let seal: 'none' | 'open' | 'closed' = 'none'
  let [number, rows] = [0, 0]
  for await (const line of lines as AsyncIterable<string>) {
    number++
    if (line.trim() === '') continue
    let row: Row
    try {
      row = rowOf(line)
    } catch (error) {
      throw new Error(`line ${number}: ${error instanceof SyntaxError ? 'is not JSON' : messageOf(error)}`, {
        cause: error,
      })
    }
    if (seal === 'closed') throw new Error(`line ${number}: comes after the manifest`)
    const [field, time] = (seal === 'none' && timeInSeconds(row)) || []
    if (field) throw new Error(`line ${number}: ${field}: ${time} ${IN_SECONDS}`)
    if (row.type === 'header' && row.sealed) seal = 'open'
    if (row.type === 'manifest') {
      if (row.sha256 !== hash.copy().digest('hex'))
        throw new Error('its SHA-256 does not match its manifest, so it was changed or damaged')
      seal = 'closed'
    }
    hash.update(`${line}\n`)
    rows++
    yield row
  }
  if (seal === 'open') throw new Error('it ends before its manifest, so it was cut short')
  if (rows === 0) throw new Error('it is empty')
}
