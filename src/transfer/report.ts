import type { ImportReport } from '../views.ts'

export const emptyReport = (kind: ImportReport['kind']): ImportReport => ({
  kind,
  taken: {},
  skipped: {},
  erased: 0,
  advice: [],
})

export function tally(counts: Record<string, number>, name: string, count = 1): void {
  if (count > 0) counts[name] = (counts[name] ?? 0) + count
}
