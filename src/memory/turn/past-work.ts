// Answers to questions that name no topic: "what did we do yesterday?" and "that thing from last time".
import type { Period, Signal } from '../../model.ts'
import { mostImportant, openingLine, tellsSomething } from '../../retrieve/importance.ts'
import type { Line } from '../../retrieve/pack.ts'
import { withCorrections } from '../../store/corrections.ts'
import { latestEntries } from '../../store/entries.ts'
import { latestSessions } from '../../store/sessions.ts'
import { refersToLastWork } from '../../text/cues.ts'
import { fold } from '../../text/fold.ts'
import { isSmallTalk } from '../../text/words.ts'
import type { Core } from '../core.ts'
import { mayInject, type Situation } from './situation.ts'

const MOST_CONSIDERED = 600
const LAST_WORK = { sessions: 5, messages: 60, requests: 2, tokens: 80 }

const because =
  (signal: Signal) =>
  (line: Line): Line => ({ ...line, why: { ...line.why, signals: [signal] } })

export function periodWork({ db }: Core, periods: Period[], situation: Situation): Iterable<Line> {
  const { workspace } = situation
  const entries = withCorrections(
    db,
    periods.flatMap((period) => latestEntries(db, { workspace, ...period, speechOnly: true }, MOST_CONSIDERED)),
  )
  return mostImportant(
    entries.filter((entry) => mayInject(entry, situation)),
    entries,
  ).map(because('date'))
}

/** The closing requests of the latest other session that did real work, each with its outcome. */
export function lastWork({ db }: Core, situation: Situation): Line[] {
  for (const { id } of latestSessions(db, situation.workspace, LAST_WORK.sessions)) {
    if (id === situation.session?.id) continue
    const entries = withCorrections(db, latestEntries(db, { session: id, speechOnly: true }, LAST_WORK.messages))
    const lines: Line[] = []
    let outcome: Line | undefined
    for (const entry of entries.filter((other) => !other.note && mayInject(other, situation))) {
      const line = openingLine(entry, entries, LAST_WORK.tokens)
      if (entry.source === 'assistant') {
        if (tellsSomething(entry)) outcome ??= line
        continue
      }
      // A question may open a piece of work, but small talk and "where were we?" do not.
      if (!isSmallTalk(entry.text) && !refersToLastWork(fold(entry.text.slice(0, 60)))) {
        lines.push(line, ...(outcome ? [outcome] : []))
        outcome = undefined
      }
      if (lines.filter((taken) => taken.entry.source === 'user').length === LAST_WORK.requests) break
    }
    if (lines.length > 0) return lines.map(because('last-work'))
  }
  return []
}
