// The hand-over that a session opens with.
import { type Block, type Budget, HOUR_MS } from '../model.ts'
import { quoteInline } from '../text/defuse.ts'
import { frame } from '../wording/frame.ts'
import { PHRASES } from '../wording/phrases.ts'
import { labelsOf } from '../workspaces/labels.ts'
import { compose } from './compose.ts'
import type { BlockContext } from './context.ts'
import { lastSessions } from './handover.ts'
import { isShown, type Line, oldestFirst } from './lines.ts'
import { blockOf, fits, silent } from './pack.ts'

export const bandBudget = ({ config, budget }: BlockContext): Budget =>
  budget ?? { tokens: config.bandTokens, chars: config.bootChars }

/** `first` are lines that must have room before any other. `spareTokens` are added for sessions that no model has read. */
export function bandBlock(context: BlockContext, first: Line[] = [], spareTokens = 0): Block {
  const { config, viewer, shown } = context
  const { lines, hasUnread } = lastSessions(context, viewer.now - config.bandHours * HOUR_MS)
  // Standing and pinned entries have a block of their own.
  const recent = lines.filter((line) => !line.entry.pinned && !line.entry.note?.slot && !isShown(line, shown))
  const budget = bandBudget(context)
  // Lazily, since the band is full long before a busy day has been read.
  const band = compose(
    context,
    [first, recent].values().flatMap((some) => some),
    {
      kind: 'band',
      budget: { ...budget, tokens: budget.tokens + (hasUnread ? spareTokens : 0) },
      order: oldestFirst,
    },
  )
  return band.silence === 'no-match' && viewer.workspace ? nothingToHandOver(context, viewer.workspace) : band
}

/** It also shows later turns that the band has been given. */
function nothingToHandOver(context: BlockContext, workspace: string): Block {
  const { language } = context.locale
  const label = quoteInline(labelsOf(context).get(workspace) ?? workspace.split('/').at(-1)!)
  const text = frame('band', language, [PHRASES[language].noEarlierWork(label)])
  return fits(text, bandBudget(context)) ? blockOf('band', text) : silent('band', 'over-budget')
}
