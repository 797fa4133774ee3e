// Hands out one call to a model at a time, across all processes, and takes in what came of it.
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import type { z } from 'zod'
import { message } from '../../errors/message.ts'
import { type Config, FACT_ANSWER_TOKENS } from '../../model/config.ts'
import type { FactBatch, ModelName } from '../../model/fact.ts'
import type { WriteAccess } from '../../policy/admission.ts'
import { blockViewer, visibleTo } from '../../policy/visibility.ts'
import { isUsersOwn } from '../../policy/withholding.ts'
import type { Background } from '../../runtime/background.ts'
import type { Db } from '../../store/db.ts'
import { entryWithId, lastKey } from '../../store/entries.ts'
import { exchangeAround } from '../../store/exchanges.ts'
import { deferRequests, markExtracted } from '../../store/extraction.ts'
import { markTidied } from '../../store/facts.ts'
import { lastErasure } from '../../store/scrub.ts'
import { getState, setState } from '../../store/settings.ts'
import { formatTime } from '../../wording/format.ts'
import { countTokens, estimateTokens } from '../../text/estimate.ts'
import { READING_PROMPT } from '../../wording/reading.ts'
import { instructionFiles, instructionLines } from '../../workspaces/instructions.ts'
import { isWorkspacePaused } from '../../workspaces/pauses.ts'
import { storedPlace } from '../../workspaces/places.ts'
import { checkFiles } from '../files.ts'
import { factsIn, type FactsInForce } from '../in-force.ts'
import type * as inputs from '../inputs.ts'
import { leadingFacts } from '../leading.ts'
import { notesForBrief } from '../notes.ts'
import type { Finished } from '../results.ts'
import { parseAnswer } from './answer.ts'
import { isTooShortARun, noteCutOff, reportCutOffs } from './cut-offs.ts'
import { nextExchanges } from './exchanges.ts'
import type { ModelFailures } from './failures.ts'
import {
  type Contents,
  KNOWN_TOKENS,
  type Prompt,
  readingPrompt,
  TIDYING_TOKENS,
  tidyingPrompt,
  WITH_OTHER_LINES,
} from './prompt.ts'
import { saveAnswer } from './save.ts'
import { spend, spendingOf, startOfTomorrow } from './spending.ts'
import { type Host, type Task, tasksOf } from './tasks.ts'

/** Other processes leave a call alone for this long, and take its work over after a crash. */
const CLAIM_MS = 300_000
/** Of the day's tokens, what may be spent before the backlog stops. */
export const BACKLOG_SHARE = 0.5
const LEAST_ROOM = 1500

export interface ReadingAccess extends WriteAccess {
  config: Config
  background: Background
  modelFailures: ModelFailures
}

/** The call in hand. It holds no text. */
interface Call {
  id: string
  until: number
  model?: ModelName
  /** What has been counted for its prompt. */
  tokens: number
  contents: Contents
  /** The last before it was made. */
  erasure?: string
  /** The last entry that was stored when it was made. */
  lastKey: number
}

const costOf = ({ system, prompt }: Prompt): number => countTokens(system + prompt)

export const isBacklogPutOff = (db: Db, { factTokensPerDay }: Config): boolean =>
  spendingOf(db).today >= BACKLOG_SHARE * factTokensPerDay

/** What people have written down for a workspace. A note that was made of a fact is known as that fact. */
function writtenFor(access: ReadingAccess, facts: FactsInForce, workspace: string): Map<string, string> {
  const { db } = access
  const notes = visibleTo(db, blockViewer(workspace), notesForBrief(db, workspace).filter(isUsersOwn))
  const lines = instructionLines(instructionFiles(access, storedPlace(db, workspace)))
  return new Map([
    ...notes.filter((note) => !facts.dismissals.originOf(note)).map(({ text, ref }) => [text, ref] as const),
    ...lines.filter(({ text }) => !facts.withholding.hasHiddenPhrase(text)).map(({ text, id }) => [text, id] as const),
  ])
}

function mayCall(db: Db, host: Host): boolean {
  const now = Date.now()
  const until = getState<Call>(db, 'call')?.until ?? 0
  // A claim that ends later than any could was made before the clock was put back.
  if (now < until && until <= now + CLAIM_MS) return false
  return !host || !isTooShortARun(db, host.runningMs)
}

/** Undefined if it is not due. It marks what needs no call as done, so call it inside a transaction. */
function promptFor(access: ReadingAccess, { workspace, unread }: Task, host: Host, room: number): Prompt | undefined {
  const { db } = access
  if (!unread) {
    const facts = factsIn(db, workspace)
    const ended = facts.catalogue.statements.filter((fact) => !fact.tidied && !facts.stands(fact))
    markTidied(
      db,
      ended.map(({ id }) => id),
    )
    const prompt = tidyingPrompt(facts, Math.min(TIDYING_TOKENS, room))
    return prompt.prompt === '' ? undefined : prompt
  }
  const forKnown = Math.min(KNOWN_TOKENS, room / 3)
  const exchanges = nextExchanges(db, unread, room - WITH_OTHER_LINES * forKnown, !host)
  markExtracted(db, exchanges.trivial)
  if (exchanges.messages.length === 0) return undefined
  const facts = factsIn(db, workspace)
  const written = writtenFor(access, facts, workspace)
  return readingPrompt(exchanges, { facts, leading: leadingFacts(db, facts, workspace), written }, forKnown)
}

/** Claims the task's next call, and counts its prompt as spent until the call says otherwise. */
function claim(access: ReadingAccess, task: Task, host: Host): FactBatch | 'over the cap' | undefined {
  const { db, config } = access
  if (!mayCall(db, host) || isWorkspacePaused(db, task.workspace)) return undefined
  const left = config.factTokensPerDay - spendingOf(db).today - FACT_ANSWER_TOKENS
  const made = promptFor(access, task, host, Math.max(LEAST_ROOM, 0.9 * (left - estimateTokens(READING_PROMPT))))
  if (!made) return undefined
  const { system, prompt, contents } = made
  const call: Call = {
    id: randomUUID(),
    until: Date.now() + CLAIM_MS,
    model: task.model,
    tokens: costOf(made),
    contents,
    erasure: lastErasure(db),
    lastKey: lastKey(db),
  }
  if (call.tokens > left) return 'over the cap'
  setState(db, 'call', call)
  spend(db, call.tokens)
  if (host && task.model && getState(db, 'notice') === undefined) setState(db, 'notice', task.model)
  return { id: call.id, system, prompt, model: task.model }
}

/** Null if nothing is due, another call is in hand, or the day's tokens would not cover it. */
export async function nextFactBatch(access: ReadingAccess, host: Host): Promise<FactBatch | null> {
  const { db, config, background, modelFailures } = access
  const tasks = tasksOf(db, config, host)
  if (host) {
    modelFailures.keepOnly(tasks.map(({ model }) => model))
    reportCutOffs(db, background.problems, tasks.length > 0)
  }
  for (const task of tasks) {
    if (!mayCall(db, host)) return null
    if (host && (modelFailures.isResting(task.model) || (task.isBacklog && isBacklogPutOff(db, config)))) continue
    const claimed = await db.writeUnsynced(() => claim(access, task, host))
    if (claimed === 'over the cap') {
      const spent = message('capSpent', { tokens: config.factTokensPerDay, time: formatTime(startOfTomorrow()) })
      background.problems.report('facts', spent, 'cap')
      return null
    }
    if (claimed) {
      background.problems.clear('cap')
      return claimed
    }
    await background.yield()
  }
  background.problems.clear('cap')
  return null
}

/** Keys of the requests that a call had. */
const requestsOf = (db: Db, { messages }: Contents): number[] =>
  messages.flatMap((id) => entryWithId(db, id) ?? []).flatMap(({ source, key }) => (source === 'user' ? key : []))

type Outcome = z.output<typeof inputs.callOutcome>

function settle(
  access: ReadingAccess,
  { contents, erasure, tokens: counted, lastKey: lastSent }: Call,
  { text, tokens, ...outcome }: Outcome,
): Finished {
  const { db } = access
  const answer = outcome.failure ? undefined : parseAnswer(text)
  const failure = outcome.failure ?? (answer ? undefined : { reason: message('badAnswer'), of: 'batch' as const })
  // Whatever the model wrote may echo what has been erased meanwhile.
  const saved = answer && lastErasure(db) === erasure ? saveAnswer(access, contents, answer) : undefined
  const isRefusal = !!outcome.failure && outcome.failure.of !== 'exit' && text === ''
  const cost = tokens ?? (isRefusal ? 0 : counted + countTokens(text))
  const isUnreadable = !outcome.failure && !answer
  spend(db, cost - counted, saved?.rejected ?? +isUnreadable)

  const requests = requestsOf(db, contents)
  const hasNotGoneOn = (key: number): boolean => (exchangeAround(db, key)?.closing ?? key) <= lastSent
  if (saved) markExtracted(db, requests.filter(hasNotGoneOn))
  if (failure?.of === 'batch') deferRequests(db, requests, Date.now())
  noteCutOff(db, failure?.of === 'exit')
  // Tidying can be done without, so one that went wrong is not paid for again.
  if (contents.messages.length === 0 && (saved || failure?.of === 'batch')) markTidied(db, contents.known)
  return { facts: 0, rejected: 0, ...saved, failure: failure?.reason }
}

/** Does nothing for a call that has ended already, or that another process has taken over. */
export async function finishFactBatch(access: ReadingAccess, id: string, outcome: Outcome): Promise<Finished> {
  const { db, modelFailures } = access
  const ended = await db.write(() => {
    const call = getState<Call>(db, 'call')
    if (call?.id !== id) return undefined
    setState(db, 'call', undefined)
    return { model: call.model, read: call.contents.messages[0], finished: settle(access, call, outcome) }
  })
  if (!ended) return { facts: 0, rejected: 0 }
  const { model, read = '', finished } = ended
  if (!finished.failure) modelFailures.clear(model)
  else if (outcome.failure?.of !== 'exit') modelFailures.report(model, finished.failure)
  const { folder, subfolder } = entryWithId(db, read) ?? {}
  // So that the files which the new facts name are known to have been there.
  if (folder && finished.facts > 0) await checkFiles(db, join(folder, subfolder ?? ''))
  return finished
}
