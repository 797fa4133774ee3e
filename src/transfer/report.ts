import { type Message, say } from '../errors/message.ts'
import type { ImportReport } from './results.ts'

export const emptyReport = (kind: ImportReport['kind']): ImportReport => ({
  kind,
  taken: {},
  skipped: {},
  erased: 0,
  advice: [],
})

export function tally<Name extends string>(
  counts: Partial<Record<Name, number>>,
  name: NoInfer<Name>,
  count = 1,
): void {
  if (count > 0) counts[name] = (counts[name] ?? 0) + count
}

export function remark(report: ImportReport, said: Message): void {
  report.remarks = [...(report.remarks ?? []), said]
  report.advice.push(say(said))
}
