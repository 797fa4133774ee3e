// Secrets whose telling name is lines away.
import type { Span } from '../../model/entry.ts'
import { CHINESE_KEY, CHINESE_PASSWORD, TELLING_NAME } from './rule.ts'
import { isReference, looksLikeKey, looksLikePassword } from './values.ts'

const LINE_CHARS = 2000
const NAMES = `(?:${TELLING_NAME}|${CHINESE_PASSWORD}|${CHINESE_KEY}|令牌)`
const HEADING = new RegExp(String.raw`^[\s"*]*[\w\p{Script=Han} ]{0,12}?${NAMES}[\s"*]*$`, 'iu')
/** These may as well head a method, a sort key, a recipe or a design token. */
const VAGUE = /(?:auth|sk(?<!psk)|salt|令牌)[\s"*]*$/i
const HINT = new RegExp(String.raw`${NAMES}[ "*]{0,30}[|,\t\r\n]`, 'i')

const isKeyCell = (value: string): boolean => /^[\w+/=-]+$/.test(value) && looksLikeKey(value)

/** The cells under a column that is headed by a telling name, in Markdown, CSV or tab-separated text. */
export function findInTables(text: string): Span[] {
  if (!HINT.test(text)) return []
  const spans: Span[] = []
  let table: { separator: string; headings: string[]; columns: number[] } | undefined
  for (const { 0: line, index } of text.matchAll(/^.*$/gm)) {
    const cells = table && line.length <= LINE_CHARS ? line.split(table.separator) : []
    if (table && cells.length === table.headings.length) {
      for (const column of table.columns) {
        const value = cells[column]!.replace(/^[\s"`*]+/, '').match(/^.*[^\s"`*]/)?.[0] ?? ''
        const cell = index + cells.slice(0, column).join(table.separator).length
        const start = text.indexOf(value, cell)
        const isSecret = VAGUE.test(table.headings[column]!) ? isKeyCell : looksLikePassword
        if (isSecret(value) && !/\s/.test(value)) spans.push({ start, end: start + value.length })
      }
    } else if (line !== '') {
      const separator = line.length <= LINE_CHARS ? ['|', '\t', ','].find((mark) => line.includes(mark)) : undefined
      const headings = separator ? line.split(separator) : []
      const columns = headings.flatMap((heading, at) => (heading.length < 60 && HEADING.test(heading) ? at : []))
      table = columns.length > 0 ? { separator: separator!, headings, columns } : undefined
    }
  }
  return spans
}

/** The data of a Kubernetes Secret, whatever its keys are called. */
export function findInManifests(text: string): Span[] {
  if (!text.includes('kind: Secret')) return []
  const spans: Span[] = []
  let start = 0
  for (const manifest of text.split(/(?=^(?:---|apiVersion:))/m)) {
    const data = /^kind: Secret\r?$/m.test(manifest)
      ? manifest.matchAll(/^(?:data|stringData):\r?\n(?: .*\r?\n?)+/gm)
      : []
    for (const { 0: block, index } of data) {
      for (const field of block.matchAll(/^ +[\w.-]+: ["']?([^\s"']{8,})/dgm)) {
        const [from, to] = field.indices![1]!
        if (!isReference(field[1]!)) spans.push({ start: start + index + from, end: start + index + to })
      }
    }
    start += manifest.length
  }
  return spans
}
