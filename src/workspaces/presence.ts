import { isAbsolute } from 'node:path'
import { LATE, within } from '../runtime/deadline.ts'
import { exists } from '../runtime/files.ts'

const WAIT_MS = 300

/** For looking at every stored path, of which one may be a share that is slow to answer. Undefined then. */
export async function isPresent(path: string): Promise<boolean | undefined> {
  const found = isAbsolute(path) && (await within(WAIT_MS, exists(path)))
  return found === LATE ? undefined : found
}
