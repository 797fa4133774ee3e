// Model-written, model-labelled messages: lasting rules, and orders for the moment that look like them.
import { readFileSync } from 'node:fs'

/** `use` is `fit`, or `aside` for those that nothing was fitted or tuned on. */
export const DIRECTIVES = readFileSync(`${import.meta.dirname}/directives.tsv`, 'utf8')
  .trim()
  .split(/\r?\n/)
  .map((line) => line.split('\t'))
  .map(([use, kind, text]) => ({ use, kind, text }))
