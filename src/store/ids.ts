import { hash } from 'node:crypto'
import type { Exclusion } from '../model/act.ts'
import { REF_ALPHABET, REF_CHARS } from '../model/ref.ts'

/** Fifty bits of the id's hash: the same on every machine, and unlikely to collide among millions. */
export function refOf(id: string): string {
  const bytes = hash('sha256', id, 'binary')
  let ref = ''
  for (let at = 0; at < REF_CHARS; at++) ref += REF_ALPHABET[bytes.charCodeAt(at) % 32]
  return ref
}

export const HASH_CHARS = 22

export const hashOf = (text: string): string => hash('sha256', text, 'base64url').slice(0, HASH_CHARS)

/** The same on every machine. A pause keeps its id when it ends. */
export const exclusionId = ({ kind, session, workspaceHash, source, from, to }: Exclusion): string =>
  hashOf(
    JSON.stringify([kind, session, workspaceHash, from, kind === 'pause' ? null : to, ...(source ? [source] : [])]),
  )

/** Of a fact's line on its page. Shorter than its own id, and never taken for an option on a command line. */
export const lineIdOf = (fact: string): string => refOf(fact)

/** Of the question which of two lines holds. */
export const conflictIdOf = (lines: string[]): string => refOf(lines.toSorted().join())
