import { STANDING_TOKENS } from '../../config.ts'
import { SLOTS, type Statement } from '../../model.ts'
import { openingLine } from '../../retrieve/importance.ts'
import { blockOf, fits, itemOf, type Line, silent } from '../../retrieve/pack.ts'
import { withCorrections } from '../../store/corrections.ts'
import { standingEntries } from '../../store/entries.ts'
import type { StandingBlock } from '../../views.ts'
import { frame, standingLine } from '../../wording/frame.ts'
import { PHRASES } from '../../wording/phrases.ts'
import type { Core } from '../core.ts'
import { viewsOf } from '../read/present.ts'
import { isNew, mayInject, previewSituation, type Situation } from './situation.ts'

/** Slots in their order, and then pinned entries by importance. */
const rankOf = ({ note }: Statement): number => (note?.slot ? SLOTS.indexOf(note.slot) : 200 - (note?.importance ?? 50))

/** Standing notes are shown whole or not at all, and the block says how many were left out. */
export function standingBlock(core: Core, situation: Situation): StandingBlock {
  const { db } = core
  const { workspace, voice, budget = { tokens: STANDING_TOKENS } } = situation
  const offered = withCorrections(db, standingEntries(db))
    .filter((entry) => mayInject(entry, situation) && (!workspace || (entry.workspace ?? workspace) === workspace))
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((entry) => openingLine(entry, [], Infinity))
    .filter((line) => line.excerpt !== '' && isNew(line, situation))
  const textOf = (lines: Line[], left: number): string =>
    frame('standing', voice.language, [
      ...lines.map(({ entry, excerpt }) => standingLine(entry, excerpt, voice.language)),
      ...(left > 0 ? [PHRASES[voice.language].overflow(left)] : []),
    ])

  const taken = fits(textOf(offered, 0), budget)
    ? offered
    : offered.reduce<Line[]>(
        (lines, line) => (fits(textOf([...lines, line], offered.length), budget) ? [...lines, line] : lines),
        [],
      )
  const overflow = offered.filter((line) => !taken.includes(line)).map(({ entry }) => entry.ref)
  const block =
    offered.length === 0 ? silent('standing') : blockOf('standing', textOf(taken, overflow.length), taken.map(itemOf))
  return {
    ...block,
    budget: budget.tokens,
    overflow,
    records: viewsOf(
      core,
      offered.map(({ entry }) => entry),
    ),
  }
}

export const standing = (core: Core, options?: unknown): StandingBlock =>
  standingBlock(core, previewSituation(core, options))
