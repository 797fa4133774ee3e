// Reads a backup or a JSON Lines file as a stream of checked rows.
import { createHash } from 'node:crypto'
import { PassThrough, pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import split from 'split2'
import { checkTrigger } from '../archive/reminders.ts'
import { invalid, MemoryError, reasonOf } from '../errors/error.ts'
import { looksLikeSeconds } from '../model/inputs.ts'
import { describeIssues } from '../errors/validation.ts'
import { LIMITS } from '../model/limits.ts'
import { type Message, message, ofField } from '../errors/message.ts'
import { chunksOf, upToBytes } from '../runtime/files.ts'
import { FORMAT_VERSION, type Row, rowSchema } from './rows.ts'

/** JSON may spell one character with six. */
const LONGEST_LINE = 7 * LIMITS.messageChars

async function* decoded(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true })
  const limit = LIMITS.importBytes
  const tooLarge = (): MemoryError => new MemoryError('too_large', message('largeUnpacked', { limit }))
  for await (const chunk of upToBytes(chunks, limit, tooLarge)) yield decoder.decode(chunk, { stream: true })
  yield decoder.decode()
}

/** Only to say where such a file belongs. */
const OTHER_AGENTS = {
  'Claude Code': ['sessionId', 'parentUuid', 'leafUuid', 'isSnapshotUpdate'],
  Codex: ['payload', 'record_type', 'instructions'],
}

function rowOf(line: string): Row {
  const json: unknown = JSON.parse(line)
  const result = rowSchema.safeParse(json)
  if (!result.success) {
    const isForeign = result.error.issues.some(({ path }) => path[0] === 'type')
    const [agent] =
      Object.entries(OTHER_AGENTS).find(
        ([, keys]) => isForeign && keys.some((key) => Object.hasOwn(json as object, key)),
      ) ?? []
    throw invalid(agent ? message('otherAgent', { agent }) : describeIssues(result.error))
  }
  const row = result.data
  if (row.type === 'header' && row.version > FORMAT_VERSION) {
    throw invalid(message('newerBackup', { version: row.version }))
  }
  if (row.type === 'setting' && row.kind === 'rule' && row.value) checkTrigger(row.value.trigger)
  return row
}

/** The name of the first field, at any depth, that is a time and looks like seconds. No other number is so large. */
function fieldInSeconds(fields: object): string | undefined {
  const isWrong = (value: unknown): boolean =>
    typeof value === 'number'
      ? looksLikeSeconds(value)
      : !!value && typeof value === 'object' && Object.values(value).some(isWrong)
  return Object.entries(fields).find(([, value]) => isWrong(value))?.[0]
}

/** Throws at the first fault. A sealed file's checksum is only known at its end, so read it through before merging. */
export async function* readRows(descriptor: number, gzipped: boolean): AsyncGenerator<Row> {
  const lines = split(/\r\n|\r(?!$)|\n/, { maxLength: LONGEST_LINE })
  // A failure anywhere in the pipeline surfaces in the loop below.
  pipeline(chunksOf(descriptor), gzipped ? createGunzip() : new PassThrough(), decoded, lines, () => {})
  const hash = createHash('sha256')
  let seal: 'none' | 'open' | 'closed' = 'none'
  let number = 0
  let rows = 0
  const atLine = (fault: Message): MemoryError => invalid(message('line', { line: number, fault }))
  for await (const line of lines as AsyncIterable<string>) {
    number++
    if (line.trim() === '') continue
    let row: Row
    try {
      row = rowOf(line)
    } catch (error) {
      if (reasonOf(error).code === 'otherAgent') throw error
      throw atLine(error instanceof SyntaxError ? message('notJson') : reasonOf(error))
    }
    if (seal === 'closed') throw atLine(message('afterManifest'))
    const field = seal === 'none' && fieldInSeconds(row)
    if (field) throw atLine(ofField(field, message('inSeconds')))
    if (row.type === 'header' && row.sealed) seal = 'open'
    if (row.type === 'manifest') {
      if (row.sha256 !== hash.copy().digest('hex')) throw invalid(message('badChecksum'))
      seal = 'closed'
    }
    hash.update(`${line}\n`)
    rows++
    yield row
  }
  if (seal === 'open') throw invalid(message('cutShort'))
  if (rows === 0) throw invalid(message('emptyFile'))
}
