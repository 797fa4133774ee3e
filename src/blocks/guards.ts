// The guards that are in force for a session, each with the line that a stop gives the model.
import { resolveSession } from '../archive/sessions.ts'
import type { Guard, GuardState, SessionGuards } from '../guards/results.ts'
import { GuardSwitches, hasBans } from '../guards/state.ts'
import type { Bans, Statement } from '../model/entry.ts'
import { type Fact, isRule } from '../model/fact.ts'
import { clock, type SessionFields } from '../model/inputs.ts'
import { isUsersOwn } from '../policy/withholding.ts'
import { guardingNotes } from '../store/entries.ts'
import { lineIdOf } from '../store/ids.ts'
import { quoteInline } from '../text/defuse.ts'
import { quoteLine } from '../wording/frame.ts'
import { PHRASES } from '../wording/phrases.ts'
import { namesOfTop } from '../workspaces/places.ts'
import { type BlockAccess, type BlockContext, newContext, quotable } from './context.ts'
import { isSwitchedOff } from './fact-lines.ts'
import { because, itemOf, type Line, openingLine } from './lines.ts'

const NOTE_TOKENS = 200

const guardOf = ({ locale }: BlockContext, id: string, { commands, paths }: Bans, line: Line, asks = false): Guard => ({
  id,
  commands,
  paths,
  asks,
  line: quoteLine(line, locale, 'brief'),
  item: itemOf(line),
})

/** What its switch says, unless something else keeps it from guarding. Takes a note that the model may see. */
export const stateOfNote = ({ config }: BlockContext, switches: GuardSwitches, note: Statement): GuardState =>
  config.guardRules && !note.withheld ? switches.ofNote(note) : 'off'

/** The same, for a rule that holds. */
export const stateOfRule = (context: BlockContext, switches: GuardSwitches, rule: Fact): GuardState =>
  context.config.guardRules && !isSwitchedOff(context, rule) ? switches.ofFact(rule) : 'off'

function ofNotes(context: BlockContext, switches: GuardSwitches): Guard[] {
  return quotable(context, guardingNotes(context.db))
    .filter((entry) => stateOfNote(context, switches, entry) === 'on')
    .map((entry) =>
      guardOf(context, entry.ref, entry.note!, openingLine(entry, NOTE_TOKENS), entry.note!.asks && isUsersOwn(entry)),
    )
}

function ofRules(context: BlockContext, switches: GuardSwitches): Guard[] {
  const { facts, locale } = context
  const phrases = PHRASES[locale.language]
  return facts.catalogue.statements
    .filter((fact) => isRule(fact) && hasBans(fact.fields) && stateOfRule(context, switches, fact) === 'on')
    .filter((fact) => facts.stands(fact))
    .map((fact) =>
      guardOf(context, lineIdOf(fact.id), fact.fields, {
        entry: facts.sourceOf(fact)!,
        excerpt: phrases.withWords(quoteInline(fact.fields.statement), quoteInline(fact.fields.quote)),
        label: phrases.fact.rule,
        why: { ...because('fact'), fact: fact.id },
      }),
    )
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
