// What a project has taught, for the opening of a session, and what has been learned since.
import { leadingFacts } from '../brief/leading.ts'
import { notesForBrief } from '../brief/notes.ts'
import type { Block } from '../model/block.ts'
import { BRIEF_UPDATE_TOKENS } from '../model/config.ts'
import { isStanding } from '../model/entry.ts'
import { type Fact, isRule } from '../model/fact.ts'
import { concat } from '../model/lists.ts'
import type { Query } from '../search/query.ts'
import { WEIGHTS } from '../search/weights.ts'
import { firstThatFit, Room } from '../text/room.ts'
import { speakerOf } from '../wording/frame.ts'
import { PHRASES } from '../wording/phrases.ts'
import { laterLines } from './compose.ts'
import { type BlockContext } from './context.ts'
import { factsFor, linesOfFacts, wordingOf } from './fact-lines.ts'
import type { LastSessions } from './handover.ts'
import { type Line, NOTE_TOKENS, openingLine } from './lines.ts'
import { pack, printed, silent } from './pack.ts'
import { inOrderOfMerit } from './standing.ts'
import { BRIEF_UPDATE } from './shown.ts'

const upTo = (tokens: number, { locale }: BlockContext, lines: Iterable<Line>): Generator<Line> =>
  firstThatFit(new Room({ tokens }), lines, (line) => printed(line, locale, 'brief'))

/** The standing notes that had no room in their own block, and the user's other notes for this workspace. */
function noteLines(context: BlockContext): Line[] {
  const { db, viewer, shown, facts, locale } = context
  function labelOf({ entry, excerpt }: Line): string | undefined {
    const gone = facts.goneFileIn(excerpt)
    return gone && PHRASES[locale.language].fileGone(speakerOf(entry, locale.language), gone)
  }
  return inOrderOfMerit(context, notesForBrief(db, viewer.workspace))
    .filter(({ ref }) => !shown.refs.has(ref))
    .map((entry) => openingLine(entry, isStanding(entry) ? context.config.briefTokens / 2 : NOTE_TOKENS))
    .map((line) => ({ ...line, label: labelOf(line), later: laterLines(context, line) }))
}

/** In order of merit: those for any task, those that bear on the message, and then the most recent. */
function* briefLines(context: BlockContext, query?: Query, band?: LastSessions): Generator<Line> {
  const { db, facts, viewer, config, session } = context
  const { leadingShare, bearingShare, leastBearing } = WEIGHTS.brief
  const leading = leadingFacts(db, facts, viewer.workspace)
  if (session?.subagent) return yield* linesOfFacts(context, leading.filter(isRule))

  yield* upTo(leadingShare * config.briefTokens, context, linesOfFacts(context, leading))
  const bearing = query ? factsFor(context, query).filter(({ score }) => score >= leastBearing) : []
  const others = bearing.map(({ fact }) => fact).filter(({ id }) => !band?.handovers.has(id))
  yield* upTo(bearingShare * config.briefTokens, context, linesOfFacts(context, others))
  yield* linesOfFacts(context, facts.catalogue.statements)
}

function packed(context: BlockContext, lines: Iterable<Line>, id: string, tokens: number): Block {
  const { facts, locale, shown } = context
  // Notes, then rules, and then the other facts.
  const placeOf = ({ why }: Line): number => (why.fact ? (isRule(facts.catalogue.byId.get(why.fact)!) ? 1 : 2) : 0)
  // An older hand-over that something has overtaken is left out, since the brief has only what holds.
  const fresh = Iterator.from(lines).filter(
    (line) => !shown.quotes(line) && (!line.why.fact || laterLines(context, line).length === 0),
  )
  return pack(fresh, { kind: 'brief', id, budget: { tokens }, locale, order: (a, b) => placeOf(a) - placeOf(b) })
}

/** What has become of the facts that the model was given. */
function* changesTo(context: BlockContext): Generator<Line> {
  const { facts, shown, inContext, locale } = context
  for (const fact of facts.catalogue.statements.filter(({ ref }) => shown.refs.has(ref))) {
    const successor = facts.successorOf(fact)
    const isNews = successor && !inContext.has(successor.source) && !facts.isDismissed(fact)
    const given = isNews ? wordingOf(context, fact) : undefined
    if (!given || !shown.quotes(given)) continue
    if (successor!.fields.kind !== 'retirement') yield* linesOfFacts(context, [successor!])
    else yield { ...given, excerpt: PHRASES[locale.language].retired(given.excerpt) }
  }
}

/** The rules and replacements that other sessions have taught since an edition, as far as a brief would have them. */
function* newsSince(context: BlockContext, edition: number): Generator<Line> {
  const { facts, config, session } = context
  yield* changesTo(context)
  const isNews = (fact: Fact): boolean =>
    fact.key > edition && fact.session !== session?.id && (isRule(fact) || fact.targets.length > 0)
  if (!facts.catalogue.statements.some(isNews)) return
  for (const line of upTo(2 * config.briefTokens, context, briefLines(context))) {
    if (isNews(facts.catalogue.byId.get(line.why.fact!)!)) yield line
  }
}

/** The brief, if the model has none; and otherwise an update, which is usually silent. It leaves the band its hand-overs. */
export function briefBlock(context: BlockContext, query?: Query, band?: LastSessions): Block {
  const { facts, config, shown } = context
  // A brief's id is the edition of the facts that it was made from, so what is news to a session is read from its context.
  const given = shown.brief
  if (given === undefined) {
    const lines = concat(noteLines(context), briefLines(context, query, band))
    return packed(context, lines, String(facts.catalogue.edition), config.briefTokens)
  }
  if (context.session?.subagent) return silent('brief')
  return packed(
    context,
    newsSince(context, Number(given.id ?? 0)),
    BRIEF_UPDATE,
    Math.min(BRIEF_UPDATE_TOKENS, config.briefTokens),
  )
}
