import { access } from 'node:fs/promises'
import { isAbsolute } from 'node:path'
import { LATE, within } from '../runtime/deadline.ts'

const WAIT_MS = 300

/** For looking at every stored path, of which one may be a share that is slow to answer. Undefined then. */
export async function isPresent(path: string): Promise<boolean | undefined> {
  const found =
    isAbsolute(path) &&
    (await within(
      WAIT_MS,
      access(path).then(
        () => true,
        () => false,
      ),
    ))
  return found === LATE ? undefined : found
}
