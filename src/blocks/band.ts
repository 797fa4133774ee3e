import { labelsOf } from '../archive/workspaces.ts'
import type { Block, Budget } from '../model.ts'
import { visibleTitle } from '../policy/visibility.ts'
import { latestEntries, sharedNotes } from '../store/entries.ts'
import { findSession } from '../store/sessions.ts'
import { quoteInline } from '../text/defuse.ts'
import { frame, lineStart } from '../wording/frame.ts'
import { PHRASES } from '../wording/phrases.ts'
import { compose } from './compose.ts'
import { type BlockContext, quotable } from './context.ts'
import { mostImportant } from './importance.ts'
import { because, isShown, itemOf, type Line, oldestFirst, withoutRepeats } from './lines.ts'
import { blockOf, fits, silent } from './pack.ts'

const HOUR_MS = 3_600_000
const MOST_CONSIDERED = 600
/** How far back the last message that may be pointed to is looked for, past those in the model's context. */
const LAST_MESSAGES = { least: 10, most: 200 }

export const bandBudget = ({ config, budget }: BlockContext): Budget =>
  budget ?? { tokens: config.bandTokens, chars: config.bootChars }

/** `first` are lines that must have room before any other. */
export function bandBlock(context: BlockContext, first: Line[] = []): Block {
  const { db, config, viewer, shown } = context
  const { workspace, now } = viewer
  const from = now - config.bandHours * HOUR_MS
  const recent = quotable(context, [
    ...latestEntries(db, { workspace, from, speechOnly: true }, MOST_CONSIDERED),
    ...(workspace ? sharedNotes(db, from, MOST_CONSIDERED) : []),
  ])
  function* lines(): Generator<Line> {
    yield* first
    // Standing and pinned entries have a block of their own.
    const others = recent.filter((entry) => !entry.pinned && !entry.note?.slot)
    yield* withoutRepeats(mostImportant(others)).filter((line) => !isShown(line, shown))
  }
  const band = compose(context, lines(), {
    kind: 'band',
    budget: bandBudget(context),
    order: oldestFirst,
    related: recent,
  })
  return band.text === '' && workspace ? orientation(context, workspace) : band
}

/** Says when work stopped and points there, but quotes nothing: old work is no concern of a new question. */
function orientation(context: BlockContext, workspace: string): Block {
  const { db, viewer, locale, inContext } = context
  const budget = bandBudget(context)
  const phrases = PHRASES[locale.language]
  const label = quoteInline(labelsOf(context).get(workspace) ?? workspace.split('/').at(-1)!)
  const count = Math.min(LAST_MESSAGES.least + inContext.size, LAST_MESSAGES.most)
  const [last] = quotable(context, latestEntries(db, { workspace, source: 'user' }, count))
  if (!last) {
    const text = frame('band', locale.language, [
      inContext.size > 0 ? phrases.nothingElse : phrases.newWorkspace(label),
    ])
    return fits(text, budget) ? blockOf('band', text) : silent('band', 'over-budget')
  }
  const title = visibleTitle(db, viewer, findSession(db, last.session!)!)
  for (const excerpt of [phrases.leftOff(label, title && quoteInline(title)), phrases.leftOff('…', null)]) {
    const text = frame('band', locale.language, [`${lineStart(last, locale.timeZone)} ${excerpt}`])
    if (fits(text, budget)) return blockOf('band', text, [itemOf({ entry: last, excerpt, why: because('last-work') })])
  }
  return silent('band', 'over-budget')
}
