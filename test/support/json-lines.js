import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'

/** The rows of a .jsonl.gz file. */
export const readJsonLines = (file) =>
  gunzipSync(readFileSync(file))
    .toString()
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
