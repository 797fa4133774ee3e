import { hash } from 'node:crypto'

/** Crockford's base 32, which has no letters that look like digits. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz'

/** Fifty bits of the id's hash: the same on every machine, and unlikely to collide among millions. */
export const refOf = (id: string): string =>
  Array.from(hash('sha256', id, 'buffer').subarray(0, 10), (byte) => ALPHABET[byte % 32]).join('')

export const hashOf = (text: string): string => hash('sha256', text, 'base64url').slice(0, 22)
