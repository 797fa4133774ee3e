// What the panel and the text reports warn of beside an entry. Each has its own words for these.

const FLAGS = ['replaced', 'supersededBy', 'expired', 'retracted', 'passages', 'neverInject', 'truncated'] as const

export type Flag = (typeof FLAGS)[number]

type Flagged = Record<Exclude<Flag, 'passages'>, unknown> & { passages: unknown[] }

/** `supersededBy` is only for a guess. */
export function flagsOf(entry: Flagged): Flag[] {
  const set = { ...entry, supersededBy: !entry.replaced && entry.supersededBy, passages: entry.passages.length > 0 }
  return FLAGS.filter((flag) => set[flag])
}
