// The guards that are in force for a session, each with the line that a stop gives the model.
import { resolveSession } from '../archive/sessions.ts'
import { isSwitchedOff } from '../brief/in-force.ts'
import type { Guard, LineGuard, SessionGuards } from '../guards/results.ts'
import { bansOfFact, GuardSwitches } from '../guards/state.ts'
import { becauseOfFact } from '../model/block.ts'
import { hasBans, type Statement } from '../model/entry.ts'
import type { Fact } from '../model/fact.ts'
import { clock, type SessionFields } from '../model/inputs.ts'
import { isUsersOwn } from '../policy/withholding.ts'
import { guardingNotes } from '../store/entries.ts'
import { lineIdOf } from '../store/ids.ts'
import { quoteInline } from '../text/defuse.ts'
import { quoteLine } from '../wording/frame.ts'
import { PHRASES } from '../wording/phrases.ts'
import { namesOfTop } from '../workspaces/places.ts'
import { type BlockAccess, type BlockContext, newContext, quotable } from './context.ts'
import { itemOf, type Line, NOTE_TOKENS, openingLine } from './lines.ts'

const guardOf = ({ locale }: BlockContext, id: string, { state: _, ...guard }: LineGuard, line: Line): Guard => ({
  ...guard,
  id,
  line: quoteLine(line, locale, 'brief'),
  item: itemOf(line),
})

/** Its state is what its switch says, unless something else keeps it from guarding. Takes a note that the model may see. */
export function guardOfNote(
  { config }: BlockContext,
  switches: GuardSwitches,
  entry: Statement,
): LineGuard | undefined {
  if (!entry.note || !hasBans(entry.note)) return undefined
  const { commands, paths, asks = false } = entry.note
  const state = config.guardRules && !entry.withheld ? switches.ofNote(entry) : 'off'
  return { commands, paths, asks: asks && isUsersOwn(entry), state }
}

/** The same, for a fact that holds. */
export function guardOfRule(context: BlockContext, switches: GuardSwitches, fact: Fact): LineGuard | undefined {
  const bans = bansOfFact(fact)
  if (!hasBans(bans)) return undefined
  const state = context.config.guardRules && !isSwitchedOff(context, fact) ? switches.ofFact(fact) : 'off'
  return { ...bans, asks: false, state }
}

function ofNotes(context: BlockContext, switches: GuardSwitches): Guard[] {
  return quotable(context, guardingNotes(context.db)).flatMap((entry) => {
    const guard = guardOfNote(context, switches, entry)
    return guard?.state === 'on' ? guardOf(context, entry.ref, guard, openingLine(entry, NOTE_TOKENS)) : []
  })
}

function ofRules(context: BlockContext, switches: GuardSwitches): Guard[] {
  const { facts, locale } = context
  const phrases = PHRASES[locale.language]
  return facts.catalogue.statements.flatMap((fact) => {
    const guard = guardOfRule(context, switches, fact)
    if (guard?.state !== 'on' || !facts.stands(fact)) return []
    return guardOf(context, lineIdOf(fact.id), guard, {
      entry: facts.sourceOf(fact)!,
      excerpt: phrases.withWords(quoteInline(fact.fields.statement), quoteInline(fact.fields.quote)),
      label: phrases.fact.rule,
      why: becauseOfFact(fact.id),
    })
  })
}

export function guardsFor(access: BlockAccess, session: SessionFields): SessionGuards {
  const { db } = access
  const { place, successor } = resolveSession(db, session)
  const context = newContext(access, clock.parse({}), undefined, place)
  const switches = new GuardSwitches(db)
  return {
    guards: [...ofNotes(context, switches), ...ofRules(context, switches)],
    language: context.locale.language,
    roots: namesOfTop(session.workspace ?? '', successor ?? place),
  }
}
