import type { z } from 'zod'
import { FactsInForce, isSwitchedOff } from '../brief/in-force.ts'
import type { Language } from '../errors/message.ts'
import type { Budget } from '../model/block.ts'
import type { Config } from '../model/config.ts'
import type { Entry, Statement } from '../model/entry.ts'
import { clock as localClock, type SessionFields } from '../model/inputs.ts'
import type { Clock } from '../model/time.ts'
import { type Viewer, visibleTo } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, latestEntries } from '../store/entries.ts'
import { exchangeAround, wasWorkedOn } from '../store/exchanges.ts'
import { bothEnds } from '../text/fold.ts'
import { Instructions } from '../text/instructions.ts'
import { languageBy } from '../text/language.ts'
import type { Locale } from '../wording/frame.ts'
import { instructionFiles } from '../workspaces/instructions.ts'
import { type Place, placeOf } from '../workspaces/places.ts'
import type { JoinOffer } from '../workspaces/results.ts'
import type { blockOptions } from './inputs.ts'
import { Shown } from './shown.ts'

const LONG_REPLY_CHARS = 600

/** Where and when a block is made, and what the model can see already. */
export interface BlockContext {
  db: Db
  config: Config
  viewer: Viewer
  /** Those of the viewer's workspace. */
  facts: FactsInForce
  locale: Locale
  session?: SessionFields
  /** Keys of the stored messages that are in the model's context. */
  inContext: Set<number>
  shown: Shown
  instructions: Instructions
  /** A workspace that the band is to say this one may be joined to. */
  offer?: JoinOffer
  /** Replaces the configured budget. */
  budget?: Budget
}

export type BlockAccess = Pick<BlockContext, 'db' | 'config'>

/** The configured language; or that of the message at hand, or else of the user's last few. */
export function languageFor({ db, config }: BlockAccess, message = ''): Language {
  return languageBy(config.language, () => {
    const said = /\p{Script=Han}|[a-z]+ [a-z]+/iu.test(message) ? [] : latestEntries(db, { source: 'user' }, 2)
    return [message, ...said.map(({ text }) => text)].map((text) => bothEnds(text, 200)).join(' ')
  })
}

/** That of a library call, or the start of a turn's: the model has seen nothing. */
export function newContext(
  access: BlockAccess,
  { workspace, tokens, chars, now, timeZone }: Partial<z.output<typeof blockOptions>> & Clock,
  message?: string,
  place = workspace === undefined ? undefined : placeOf(access.db, workspace),
  forkedAt?: Viewer['forkedAt'],
): BlockContext {
  const { db, config } = access
  const here = place && { subfolder: place.subfolder, branch: place.branch }
  const viewer: Viewer = { audience: 'block', workspace: place?.workspace, here, now, forkedAt }
  return {
    db,
    config,
    viewer,
    facts: new FactsInForce(db, viewer),
    locale: { timeZone, here, language: languageFor(access, message) },
    inContext: new Set(),
    shown: new Shown(),
    instructions: new Instructions([]),
    budget: tokens || chars ? { tokens: tokens ?? Infinity, chars } : undefined,
  }
}

/** What a session that began at a place would have: its instruction files, and nothing else. */
export const newSessionContext = (
  access: BlockAccess,
  place: Place,
  clock: Clock = localClock.parse({}),
  message?: string,
): BlockContext => ({
  ...newContext(access, clock, message, place),
  instructions: new Instructions(instructionFiles(access, place).map(({ text }) => text)),
})

/** Those that the model may see, and does not have already. */
export const quotable = ({ db, viewer, inContext }: BlockContext, entries: Entry[]): Statement[] =>
  visibleTo(
    db,
    viewer,
    entries.filter(({ key }) => !inContext.has(key)),
  )

/** Whether an entry is part of a piece of work, and so more likely an order that was carried out than a fact. */
export function isFromWork({ db }: BlockContext, { key }: Entry): boolean {
  const closing = exchangeAround(db, key)?.closing
  return !!closing && (wasWorkedOn(db, key) || entriesByKey(db, [closing])[0]!.text.length > LONG_REPLY_CHARS)
}

/** Whether a model's hand-over covers a message. With `facts` off, none does. */
export function wasRead(context: BlockContext, { session, time }: Entry): boolean {
  const covered = context.facts.coverOf(session ?? '')
  if (!covered || isSwitchedOff(context, covered.handover)) return false
  return time >= covered.from && time < covered.to
}
