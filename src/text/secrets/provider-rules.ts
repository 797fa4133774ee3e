// secretlint's maintained rules for providers' keys. They are called directly: its engine is asynchronous, and obeys
// "disable" comments in the text that it scans.
import { rules } from '@secretlint/secretlint-rule-preset-recommend'
import type { Span } from '../../model.ts'

/** Those that read files or comments, and those whose matches take in the host as well as the password. */
const LEFT_OUT = /-(?:gcp|privatekey|filter-comments|basicauth|database-connection-string)$/

interface Scanner {
  file(source: { content: string; filePath: string; ext: string }): void
}

let reported: Span[] = []
const context = {
  createTranslator: () => () => '',
  report: ({ range: [start, end] }: { range: [number, number] }) => reported.push({ start, end }),
}
const scanners = rules
  .filter((rule) => !LEFT_OUT.test(rule.meta.id))
  .map((rule) => rule.create(context as never, {}) as unknown as Scanner)

/** Each of these keys has a long unbroken run, so only the words with such a run are scanned. */
const SUSPECT = /[!-~]{20,4000}/g

export function findProviderKeys(text: string): Span[] {
  const found: Span[] = []
  if (!/\b[\w-]{20}/.test(text)) return found
  for (const { 0: content, index } of text.matchAll(SUSPECT)) {
    if (!/[\w-]{20}/.test(content)) continue
    reported = []
    for (const scanner of scanners) scanner.file({ content, filePath: '', ext: '' })
    for (const { start, end } of reported) found.push({ start: index + start, end: index + end })
  }
  return found
}
