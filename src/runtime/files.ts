// Files are read and written by descriptor, so that one with no name will do: it cannot outlive its process.
import { randomUUID } from 'node:crypto'
import {
  chmodSync,
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  read,
  renameSync,
  rmSync,
  unlinkSync,
  writeFile,
  writeFileSync,
} from 'node:fs'
import { access } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'

const CHUNK_BYTES = 256 * 1024

/** The mode of every file that holds the user's text or a token. */
export const OWNER_ONLY = 0o600

export const createFolderForOwner = (path: string): void => void mkdirSync(path, { recursive: true, mode: 0o700 })

/** Opens a file in `folder` and deletes its name. Close it to free its space. */
export function openUnnamed(folder: string): number {
  const path = join(folder, `.${randomUUID()}.tmp`)
  const descriptor = openSync(path, 'wx+', OWNER_ONLY)
  unlinkSync(path)
  return descriptor
}

export async function withFile<Result>(
  descriptor: number,
  use: (descriptor: number) => Promise<Result>,
): Promise<Result> {
  try {
    return await use(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

export const sizeOf = (descriptor: number): number => fstatSync(descriptor).size

/** From the start. Unlike a read stream, it leaves the descriptor open however it ends. */
export async function* chunksOf(descriptor: number): AsyncGenerator<Buffer> {
  for (let position = 0; ;) {
    const { bytesRead, buffer } = await promisify(read)(
      descriptor,
      Buffer.allocUnsafe(CHUNK_BYTES),
      0,
      CHUNK_BYTES,
      position,
    )
    if (bytesRead === 0) return
    position += bytesRead
    yield buffer.subarray(0, bytesRead)
  }
}

export async function writeChunks(descriptor: number, chunks: AsyncIterable<string | Uint8Array>): Promise<void> {
  for await (const chunk of chunks) await promisify(writeFile)(descriptor, chunk)
}

/** A file that is written beside another, and then takes its place in one step, so that a failure leaves that whole. */
export class Draft {
  readonly path: string
  readonly #target: string

  constructor(target: string) {
    this.path = `${target}.${randomUUID()}.tmp`
    this.#target = target
  }

  commit(): void {
    renameSync(this.path, this.#target)
  }

  /** Call it in any case. */
  discard(): void {
    rmSync(this.path, { force: true })
  }
}

/** Without a `mode`, it gets the usual one. */
export function replaceFile(file: string, text: string, mode?: number): void {
  const draft = new Draft(file)
  try {
    writeFileSync(draft.path, text, { mode, flush: true, flag: 'wx' })
    // The umask has narrowed it.
    if (mode !== undefined) chmodSync(draft.path, mode)
    draft.commit()
  } finally {
    draft.discard()
  }
}

/** Does nothing if it exists. */
export function createForOwner(file: string): void {
  try {
    // Exclusive, because closing a descriptor of an open store would drop this process's locks on it.
    closeSync(openSync(file, 'wx', OWNER_ONLY))
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
  }
}

export const exists = (path: string): Promise<boolean> =>
  access(path).then(
    () => true,
    () => false,
  )

/** Passes chunks on, and throws what `tooLarge` gives once they add up to more than `limit` bytes. */
export async function* upToBytes<Chunk extends Uint8Array>(
  chunks: AsyncIterable<Chunk>,
  limit: number,
  tooLarge: () => Error,
): AsyncGenerator<Chunk> {
  let bytes = 0
  for await (const chunk of chunks) {
    bytes += chunk.length
    if (bytes > limit) throw tooLarge()
    yield chunk
  }
}
