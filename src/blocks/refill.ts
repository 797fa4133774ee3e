import type { Block } from '../model/block.ts'
import { REFILL_TOKENS } from '../model/config.ts'
import { entriesByKey } from '../store/entries.ts'
import { refOf } from '../store/ids.ts'
import { compactedEntries } from '../store/sessions.ts'
import { isSmallTalk } from '../text/words.ts'
import { compose } from './compose.ts'
import { type BlockContext, quotable } from './context.ts'
import { byImportance } from './importance.ts'
import { oldestFirst, openingLine } from './lines.ts'

const MOST_MESSAGES = 200
const LINE_TOKENS = 200

/** The opening request and what sounds lasting come first, then the rest from the newest back. */
export function refillBlock(context: BlockContext, compaction: string): Block {
  const { db, shown } = context
  const keys = compactedEntries(db, compaction).flatMap(({ key, source }) => (source === 'user' ? [key] : []))
  const entries = quotable(context, entriesByKey(db, [...keys.slice(-1), ...keys.slice(0, MOST_MESSAGES)]))
  const lines = [...entries.slice(0, 1).filter(({ text }) => !isSmallTalk(text)), ...byImportance(entries)]
    .values()
    .map((entry) => openingLine(entry, LINE_TOKENS))
    .filter((line) => !shown.says(line))
  return compose(context, lines, {
    kind: 'refill',
    id: refOf(compaction),
    budget: { tokens: REFILL_TOKENS },
    order: oldestFirst,
  })
}
