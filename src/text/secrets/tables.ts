// The cells under a column that is headed "password", in Markdown, CSV or tab-separated text.
import type { Span } from '../../model.ts'
import { TELLING_NAME } from './rule.ts'
import { looksLikePassword } from './values.ts'

const LINE_CHARS = 2000
const HEADING = new RegExp(
  String.raw`^[\s"*]*(?:[\w\p{Script=Han} ]{0,12}?(?:${TELLING_NAME}|密[码碼钥]|口令))[\s"*]*$`,
  'iu',
)
const HINT = /(?:pass|pwd|secret|token|key|密[码碼钥]|口令)\w{0,6}[ "*]{0,30}(?:[|,\t]|\r?\n)/i

export function findInTables(text: string): Span[] {
  if (!HINT.test(text)) return []
  const spans: Span[] = []
  let table: { separator: string; width: number; columns: number[] } | undefined
  for (const { 0: line, index } of text.matchAll(/^.*$/gm)) {
    const cells = table && line.length <= LINE_CHARS ? line.split(table.separator) : []
    if (table && cells.length === table.width) {
      for (const column of table.columns) {
        const value = cells[column]!.replace(/^[\s"`*]+/, '').match(/^.*[^\s"`*]/)?.[0] ?? ''
        const cell = index + cells.slice(0, column).join(table.separator).length
        const start = text.indexOf(value, cell)
        if (looksLikePassword(value) && !/\s/.test(value)) spans.push({ start, end: start + value.length })
      }
    } else if (line !== '') {
      const separator = line.length <= LINE_CHARS ? ['|', '\t', ','].find((mark) => line.includes(mark)) : undefined
      const headings = separator ? line.split(separator) : []
      const columns = headings.flatMap((heading, at) => (heading.length < 60 && HEADING.test(heading) ? at : []))
      table = columns.length > 0 ? { separator: separator!, width: headings.length, columns } : undefined
    }
  }
  return spans
}
