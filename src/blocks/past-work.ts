// Answers to questions that name no topic: "what did we do yesterday?" and "that thing from last time".
import type { Period } from '../model.ts'
import { latestEntries } from '../store/entries.ts'
import { latestSessions } from '../store/sessions.ts'
import { refersToLastWork } from '../text/cues.ts'
import { fold } from '../text/fold.ts'
import { isSmallTalk } from '../text/words.ts'
import { type BlockContext, quotable } from './context.ts'
import { isImportant, mostImportant } from './importance.ts'
import { because, type Line, openingLine } from './lines.ts'

const MOST_CONSIDERED = 600
const LAST_WORK = { sessions: 5, messages: 60, requests: 2, tokens: 80 }

export function periodWork(context: BlockContext, periods: Period[]): Iterable<Line> {
  const {
    db,
    viewer: { workspace },
  } = context
  const entries = periods.flatMap((period) =>
    latestEntries(db, { workspace, ...period, speechOnly: true }, MOST_CONSIDERED),
  )
  return mostImportant(quotable(context, entries)).map((line) => ({ ...line, why: because('date') }))
}

/** The closing requests of the latest other session that did real work, each with its outcome. */
export function lastWork(context: BlockContext): Line[] {
  const { db, viewer, session } = context
  for (const { id } of latestSessions(db, viewer.workspace, LAST_WORK.sessions)) {
    if (id === session?.id) continue
    const entries = quotable(context, latestEntries(db, { session: id, speechOnly: true }, LAST_WORK.messages))
    const lines: Line[] = []
    let outcome: Line | undefined
    for (const entry of entries.filter(({ note }) => !note)) {
      const line = { ...openingLine(entry, LAST_WORK.tokens), why: because('last-work') }
      if (entry.source === 'assistant') {
        if (isImportant(entry)) outcome ??= line
        continue
      }
      // A question may open a piece of work, but small talk and "where were we?" do not.
      if (!isSmallTalk(entry.text) && !refersToLastWork(fold(entry.text.slice(0, 60)))) {
        lines.push(line, ...(outcome ? [outcome] : []))
        outcome = undefined
      }
      if (lines.filter((taken) => taken.entry.source === 'user').length === LAST_WORK.requests) break
    }
    if (lines.length > 0) return lines
  }
  return []
}
