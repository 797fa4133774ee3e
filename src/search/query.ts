// Stage 1: what a message asks for.
import { LIMITS } from '../model/limits.ts'
import type { Clock, Period } from '../model/time.ts'
import * as cues from '../text/cues.ts'
import { type DateMention, readDates } from '../text/dates/read.ts'
import { bothEnds, fingerprint, foldScript } from '../text/fold.ts'
import { sentencesOf, textOf } from '../text/sentences.ts'
import type { Thesaurus } from '../text/synonyms.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import { tokenize } from '../text/tokenize.ts'
import { isSmallTalk } from '../text/words.ts'
import { isTopical, type Term, termsOf } from './terms.ts'
import { WEIGHTS } from './weights.ts'

/** In a longer message, cues and dates are more likely part of a paste than of the question. */
const CUE_CHARS = 600
const FOLLOW_UP_TERMS = 3

export interface Query {
  /** `period` is a date alone, and `last-work` a back-reference alone. */
  intent: 'topic' | 'period' | 'last-work'
  terms: Term[]
  periods: Period[]
  fingerprint: string
  smallTalk: boolean
  asks: boolean
  aboutAssistant: boolean
  /** The kind of answer, where the wording gives it away. */
  wants: 'figure' | 'date' | undefined
}

export interface QueryOptions extends Clock {
  thesaurus: Thesaurus
  /** The user's message before this one. */
  previous?: string
}

const blank = (text: string, mentions: DateMention[]): string =>
  mentions.reduce((rest, { start, end }) => rest.slice(0, start) + ' '.repeat(end - start) + rest.slice(end), text)

/** A back-reference, and the words for work and for going on with it, name no topic. */
const NO_TOPIC = new RegExp(
  cues.anyOf(
    cues.LAST_WORK,
    /\b(?:pick(?:ing)? up|finish|resume|session|task|unfinished|continue|keep going|carry on|go on|back)\b/,
    /任务|工作|没[做弄写]完|[做弄干]到|[干忙聊]/,
  ),
  'giu',
)

export function parseQuery(message: string, options: QueryOptions): Query {
  const text = foldScript(bothEnds(withoutControlCodes(message), LIMITS.questionChars))
  const folded = bothEnds(text, CUE_CHARS).toLowerCase()
  const dates = text.length <= CUE_CHARS ? readDates(folded, options) : []
  // "Yesterday" in a stored text is another day, so a date's words only help to rank.
  const undated = blank(text, dates)
  const written = dates.map(({ start, end }) => text.slice(start, end))
  const terms = focused(termsOf(undated, options.thesaurus), undated)
  const hasTopic = termsOf(undated.slice(0, CUE_CHARS).replace(NO_TOPIC, ' '), new Map()).some(isTopical)

  const query: Query = {
    intent: 'topic',
    terms: join(terms, termsOf(written.join(' '), new Map()), { kind: 'filler', share: 0.5 }),
    periods: dates.map(({ period }) => period),
    fingerprint: fingerprint(text),
    smallTalk: isSmallTalk(text),
    asks: cues.asks(folded),
    aboutAssistant: cues.asksWhatAssistantSaid(folded),
    wants: cues.wantsDate(folded) ? 'date' : cues.wantsFigure(folded) ? 'figure' : undefined,
  }
  if (!hasTopic) {
    const isBareDate = dates.some(({ period }) => period.to <= options.now) && terms.length === 0
    if (dates.length > 0 && (cues.asksAboutWork(folded) || isBareDate)) return { ...query, intent: 'period' }
    if (cues.refersToLastWork(folded)) return { ...query, intent: 'last-work' }
  }

  const topical = terms.filter(isTopical).length
  if (options.previous && !query.smallTalk && topical > 0 && topical <= FOLLOW_UP_TERMS && cues.followsUp(folded)) {
    const earlier = termsOf(bothEnds(options.previous, CUE_CHARS), options.thesaurus).filter(isTopical)
    return { ...query, terms: join(query.terms, earlier, { kind: 'filler', share: WEIGHTS.term.borrowed }) }
  }
  return query
}

/** Adds lesser terms to a question's own. */
function join(own: Term[], extra: Term[], { kind, share }: { kind: Term['kind']; share: number }): Term[] {
  const fresh = extra.filter(({ token }) => !own.some((term) => term.token === token))
  return [...own, ...fresh.map((term) => ({ ...term, kind, weight: term.weight * share }))]
}

/** When a message ends in a question with a topic of its own, the sentences before it only lead up to that. */
function focused(terms: Term[], text: string): Term[] {
  const sentences = sentencesOf(text)
  const last = sentences.length > 1 ? textOf(text, sentences.at(-1)!) : ''
  const asked = new Set(tokenize(last))
  if (!cues.asks(last) || terms.filter((term) => isTopical(term) && asked.has(term.token)).length < 1) return terms
  return terms.map((term) =>
    asked.has(term.token)
      ? term
      : { ...term, weight: term.weight * WEIGHTS.term.preamble, kind: term.kind === 'entity' ? 'entity' : 'filler' },
  )
}
