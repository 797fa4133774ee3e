import { codeOf, reasonOf } from '../errors/error.ts'
import { type Message, message, say } from '../errors/message.ts'
import type { ImportReport, Skipped } from './results.ts'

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

/** Undefined, with a remark, if `take` refuses its input. */
export function orSkipped<Taken>(report: ImportReport, what: Skipped, take: () => Taken): Taken | undefined {
  try {
    return take()
  } catch (error) {
    if (codeOf(error) !== 'invalid') throw error
    tally(report.skipped, what)
    remark(report, message('notTaken', { fault: reasonOf(error) }))
    return undefined
  }
}
