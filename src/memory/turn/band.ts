import type { Block, Budget } from '../../model.ts'
import { mostImportant } from '../../retrieve/importance.ts'
import { blockOf, fits, itemOf, oldestFirst, pack, silent, UNRANKED } from '../../retrieve/pack.ts'
import { withoutRepeats } from '../../retrieve/select.ts'
import { withCorrections } from '../../store/corrections.ts'
import { latestEntries, sharedNotes } from '../../store/entries.ts'
import { findSession } from '../../store/sessions.ts'
import { quoteInline } from '../../text/defuse.ts'
import { frame, lineStart } from '../../wording/frame.ts'
import { PHRASES } from '../../wording/phrases.ts'
import type { Core } from '../core.ts'
import { labelsOf } from '../preferences.ts'
import { isNew, mayInject, type Situation } from './situation.ts'

const HOUR_MS = 3_600_000
const MOST_CONSIDERED = 600

export function bandBlock(core: Core, situation: Situation): Block {
  const { db, config } = core
  const { workspace, voice, budget = { tokens: config.bandTokens, chars: config.bootChars } } = situation
  const from = voice.now - config.bandHours * HOUR_MS
  const recent = withCorrections(db, [
    ...latestEntries(db, { workspace, from, speechOnly: true }, MOST_CONSIDERED),
    ...(workspace ? sharedNotes(db, from, MOST_CONSIDERED) : []),
  ])
  // Standing and pinned entries have a block of their own.
  const usable = recent.filter((entry) => mayInject(entry, situation) && !entry.pinned && !entry.note?.slot)
  const lines = withoutRepeats(mostImportant(usable, recent)).filter((line) => isNew(line, situation))
  const band = pack(lines, { kind: 'band', budget, voice, order: oldestFirst })
  return band.text === '' && workspace ? orientation(core, { ...situation, workspace }, budget) : band
}

/** Says when work stopped and points there, but quotes nothing: old work is no concern of a new question. */
function orientation(core: Core, situation: Situation & { workspace: string }, budget: Budget): Block {
  const { workspace, voice, inContext } = situation
  const phrases = PHRASES[voice.language]
  const label = quoteInline(labelsOf(core).get(workspace) ?? workspace.split('/').at(-1)!)
  const last = latestEntries(
    core.db,
    { workspace, source: 'user', forModel: true },
    1 + Math.min(inContext.size, 200),
  ).find(({ key }) => !inContext.has(key))
  if (!last) {
    const text = frame('band', voice.language, [inContext.size > 0 ? phrases.nothingElse : phrases.newWorkspace(label)])
    return fits(text, budget) ? blockOf('band', text) : silent('band', 'over-budget')
  }
  const title = findSession(core.db, last.session!)?.title
  for (const excerpt of [phrases.leftOff(label, title ? quoteInline(title) : null), phrases.leftOff('…', null)]) {
    const text = frame('band', voice.language, [`${lineStart(last, voice.timeZone)} ${excerpt}`])
    const item = itemOf({ entry: last, excerpt, why: { ...UNRANKED, signals: ['last-work'] } })
    if (fits(text, budget)) return blockOf('band', text, [item])
  }
  return silent('band', 'over-budget')
}
