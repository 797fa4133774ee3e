// What seem to be the user's lasting rules: quoted and never ordered, until a judgement makes one standing.
import { isRecording } from '../archive/sessions.ts'
import { RULES_TOKENS } from '../config.ts'
import { type Block, type Signal, type Statement, UNRANKED } from '../model.ts'
import { seemsToStateRule } from '../rules/candidates.ts'
import { RULE_WEIGHTS } from '../rules/rank.ts'
import { type Quoted, reversalOf, type Suggestion, suggestionsFor } from '../rules/suggest.ts'
import { refOf } from '../store/ids.ts'
import { quoteInline } from '../text/defuse.ts'
import { joined } from '../text/excerpt.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import { unheaded } from '../wording/frame.ts'
import { PHRASES } from '../wording/phrases.ts'
import { compose } from './compose.ts'
import type { BlockContext } from './context.ts'
import { isQuotedIn, byMerit, type Line } from './lines.ts'
import { blockOf, silent } from './pack.ts'

const MOST = { offered: 16, perLine: 4, recent: 4 }

/** The sentences are of one entry. */
function lineOf(sentences: Quoted[]): Line {
  const { entry } = sentences[0]!
  const spans = sentences.toSorted((a, b) => a.start - b.start)
  const summary = quoteInline(spans.flatMap((sentence) => sentence.summary ?? []).join(' '))
  const signals: Signal[] = summary ? ['rule', 'fact'] : ['rule']
  return { entry, excerpt: joined(withoutControlCodes(entry.text), spans), summary, why: { ...UNRANKED, signals } }
}

/** The sentences of one message share a line. */
function linesOf(suggestions: Suggestion[]): Line[] {
  return Array.from(
    Map.groupBy(suggestions, ({ quoted }) => quoted.key),
    ([key, all]) => {
      const rules = all.slice(0, MOST.perLine)
      const sentences = new Set(rules.flatMap(({ quoted, reversal }) => (reversal ? [quoted, reversal] : [quoted])))
      const byEntry = Map.groupBy(sentences, (sentence) => sentence.key)
      const later = byEntry.entries().filter(([other]) => other !== key)
      return { ...lineOf(byEntry.get(key)!), later: Array.from(later, ([, own]) => lineOf(own)) }
    },
  )
}

/** For a standing rule. */
export function reversalLines({ db, viewer, inContext }: BlockContext, entry: Statement): Line[] {
  const reversal = entry.note?.slot === 'rules' && !entry.reinstated ? reversalOf(db, viewer, entry) : undefined
  return reversal && !inContext.has(reversal.key) ? [lineOf([reversal])] : []
}

export function rulesBlock(context: BlockContext): Block {
  const { db, viewer, config, inContext, budget = { tokens: RULES_TOKENS } } = context
  if (!config.suggestRules) return silent('rules')
  const suggestions = suggestionsFor(db, viewer).filter(({ quoted }) => !inContext.has(quoted.key))
  const lines = linesOf(suggestions.slice(0, MOST.offered))
  return compose(context, lines, { kind: 'rules', budget, order: byMerit })
}

/** Those of a period that the block had no room for, or was not sure enough of. */
export function rulesSince({ db, viewer, config, inContext, shown }: BlockContext, from: number): Line[] {
  if (!config.suggestRules) return []
  const recent = suggestionsFor(db, viewer, ({ time }) => (time >= from ? RULE_WEIGHTS.recent : -Infinity))
  const unshown = recent.filter(
    ({ quoted }) => quoted.time >= from && !inContext.has(quoted.key) && !isQuotedIn(lineOf([quoted]), shown),
  )
  return linesOf(unshown.slice(0, MOST.recent))
}

/** Invites the conversation's own model to judge whether the message at hand states a rule. */
export function keepReminder(
  { db, config, session, locale: { language } }: BlockContext,
  message: string,
  id?: string,
): Block[] {
  if (!config.suggestRules || !seemsToStateRule(withoutControlCodes(message), RULE_WEIGHTS.reminded)) return []
  // Off the record, the model cannot write a note.
  if (session && !isRecording(db, session)) return []
  return [blockOf('reminder', unheaded('reminder', [PHRASES[language].keep(id && refOf(id))], 'keep'))]
}
