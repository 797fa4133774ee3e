import * as inputs from '../../inputs.ts'
import type { Budget, Clock, Language, Statement } from '../../model.ts'
import { isShown, type Line } from '../../retrieve/pack.ts'
import { isInjectable } from '../../retrieve/select.ts'
import { latestEntries } from '../../store/entries.ts'
import { bothEnds, languageOf } from '../../text/fold.ts'
import type { Voice } from '../../wording/frame.ts'
import type { Core } from '../core.ts'
import { pathOf } from '../workspace.ts'
import type { SessionFields } from '../write/recording.ts'

/** Where and when a block is made, and what the model can see already. */
export interface Situation {
  voice: Voice
  /** A normalised path; undefined for all workspaces. */
  workspace: string | undefined
  session?: SessionFields
  /** Keys of the stored messages that are in the model's context. */
  inContext: Set<number>
  /** Our own earlier text in that context. */
  shown: string
  /** Replaces the configured budget. */
  budget?: Budget
}

/** The language of the message at hand, or else of the user's last few. */
export function voiceOf({ db, config }: Core, clock: Clock, message = ''): Voice {
  const guess = (): Language => {
    const said = /\p{Script=Han}|[a-z]+ [a-z]+/iu.test(message) ? [] : latestEntries(db, { source: 'user' }, 2)
    return languageOf([message, ...said.map(({ text }) => text)].map((text) => bothEnds(text, 200)).join(' '))
  }
  return { now: clock.now, timeZone: clock.timeZone, language: config.language === 'auto' ? guess() : config.language }
}

/** The situation of a library call or a preview: a new session. */
export function previewSituation(core: Core, options: unknown = {}, message?: string): Situation {
  const { workspace, tokens, chars, ...clock } = inputs.parse(inputs.blockOptions, options)
  return {
    voice: voiceOf(core, clock, message),
    workspace: pathOf(core.db, workspace),
    inContext: new Set(),
    shown: '',
    budget: tokens || chars ? { tokens: tokens ?? Infinity, chars } : undefined,
  }
}

export const mayInject = (entry: Statement, { voice, inContext }: Situation): boolean =>
  isInjectable(entry, voice.now) && !inContext.has(entry.key)

export const isNew = (line: Line, { shown }: Situation): boolean => !isShown(line, shown)
