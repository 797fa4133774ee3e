import { labelsOf } from '../workspaces/labels.ts'
import { type Block, type Budget, HOUR_MS, type Statement, UNRANKED } from '../model.ts'
import { visibleTitle } from '../policy/visibility.ts'
import { latestEntries } from '../store/entries.ts'
import { findSession } from '../store/sessions.ts'
import { quoteInline } from '../text/defuse.ts'
import { frame, lineStart } from '../wording/frame.ts'
import { PHRASES } from '../wording/phrases.ts'
import { compose } from './compose.ts'
import { type BlockContext, quotable } from './context.ts'
import { ALL_TIME, handover, sessionsIn } from './handover.ts'
import { isShown, itemOf, type Line, oldestFirst, withoutRepeats } from './lines.ts'
import { blockOf, fits, silent } from './pack.ts'
import { rulesSince } from './rules.ts'

/** How far back the last message that may be pointed to is looked for, past those in the model's context. */
const LAST_MESSAGES = { least: 10, most: 200 }

export const bandBudget = ({ config, budget }: BlockContext): Budget =>
  budget ?? { tokens: config.bandTokens, chars: config.bootChars }

/** `first` are lines that must have room before any other. */
export function bandBlock(context: BlockContext, first: Line[] = []): Block {
  const { config, viewer, shown } = context
  const period = { ...ALL_TIME, from: viewer.now - config.bandHours * HOUR_MS }
  // Standing and pinned entries have a block of their own.
  const recent = handover(context, period, rulesSince(context, period.from)).filter(
    (line) => !line.entry.pinned && !line.entry.note?.slot && !isShown(line, shown),
  )
  // Lazily, since the band is full long before a busy day has been read.
  const lines = [first, withoutRepeats(recent)].values().flatMap((some) => some)
  const band = compose(context, lines, {
    kind: 'band',
    budget: bandBudget(context),
    order: oldestFirst,
  })
  return band.text === '' && viewer.workspace ? orientation(context, viewer.workspace) : band
}

/** Says when work stopped and points there, but quotes nothing: old work is no concern of a new question. */
function orientation(context: BlockContext, workspace: string): Block {
  const { db, viewer, locale, inContext } = context
  const budget = bandBudget(context)
  const phrases = PHRASES[locale.language]
  const label = quoteInline(labelsOf(context).get(workspace) ?? workspace.split('/').at(-1)!)
  const count = Math.min(LAST_MESSAGES.least + inContext.size, LAST_MESSAGES.most)
  const { people, machines } = sessionsIn(context, ALL_TIME)
  const lastOf = (session: string): Statement | undefined =>
    quotable(context, latestEntries(db, { session, source: 'user' }, count))[0]
  const last = people.values().map(lastOf).find(Boolean) ?? machines[0]?.entry
  if (!last) {
    const text = frame('band', locale.language, [
      inContext.size > 0 ? phrases.nothingElse : phrases.newWorkspace(label),
    ])
    return fits(text, budget) ? blockOf('band', text) : silent('band', 'over-budget')
  }
  const title = visibleTitle(db, viewer, findSession(db, last.session!)!)
  for (const excerpt of [phrases.leftOff(label, title && quoteInline(title)), phrases.leftOff('…', null)]) {
    const text = frame('band', locale.language, [`${lineStart(last, locale.timeZone)} ${excerpt}`])
    if (fits(text, budget))
      return blockOf('band', text, [
        itemOf({ entry: last, excerpt, why: { ...UNRANKED, signals: ['last-work', 'pointer'] } }),
      ])
  }
  return silent('band', 'over-budget')
}
