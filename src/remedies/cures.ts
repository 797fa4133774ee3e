// Finds how an error was got past. Nothing is kept for this beside the entries, so it follows every mark and erasure.
import type { Statement } from '../model/entry.ts'
import { LIMITS } from '../model/limits.ts'
import { chunked, uniqueBy } from '../model/lists.ts'
import { keyOf } from '../model/posting.ts'
import {
  blockViewer,
  isWhollyShown,
  seeingCalls,
  type Viewer,
  visibleByKey,
  withCorrections,
} from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { callsAround } from '../store/entries.ts'
import { exchangeAround } from '../store/exchanges.ts'
import type { Filter } from '../store/filter.ts'
import { scopeOf } from '../store/word-index.ts'
import { type Action, actionsIn, EXIT_TOKENS, hasFailed, isShell } from '../text/calls.ts'
import { isDrastic, isRunOf, onlyLooks, showsFailure, textOf, workOf } from '../text/commands.ts'
import { isSameError, nameOf, type Signature, signatureOf, tellsOfFailure } from '../text/errors.ts'
import { isCall } from '../text/json.ts'
import type { SimpleCommand } from '../text/shell.ts'
import { tokenize } from '../text/tokenize.ts'
import { isSmallTalk } from '../text/words.ts'

const MOST = { tokens: 12, counted: 300, conjoined: 3, results: 60, sessions: 8, cures: 4, before: 60, after: 160 }
/** An error that this many cures have nothing in common for is a symptom of many things. */
const UNRELATED_CURES = 3

/** `quiet` is a run whose output shows no failure, and whose exit code is another command's. */
type Success = 'passed' | 'on other input' | 'quiet'
type Outcome = Success | 'same error' | 'other error'

export interface Cure {
  failure: Action<Statement>
  /** What was run or edited before the success, oldest first. */
  steps: Action<Statement>[]
  success: Action<Statement>
  outcome: Success
  /** What the user said in between, which may be the cure itself. */
  request?: Statement
}

export interface Failure {
  result: Statement
  signature: Signature
}

/** Only a shell's result has one. */
const errorOf = (entry: Statement): Signature | undefined =>
  isShell(entry.tool) && !isCall(entry) ? signatureOf(entry.text) : undefined

/** The newest results that have the rarest of these words, and whose signature `isWanted`; one for each session. */
function* failuresLike(
  db: Db,
  viewer: Viewer,
  { lines: [{ words }] }: Signature,
  isWanted: (stored: Signature) => boolean,
): Generator<Failure> {
  const scope = scopeOf(db, { workspace: viewer.workspace, toolsOnly: true })
  const rarest = [...new Set(tokenize(words.join(' ')))]
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST.tokens)
    .map((token) => ({ token, frequency: scope.matches([token], MOST.counted).frequency }))
    .filter(({ frequency }) => frequency > 0)
    .sort((a, b) => a.frequency - b.frequency)
    .slice(0, MOST.conjoined)
    .map(({ token }) => token)
  if (rarest.length === 0) return
  const sessions = new Set<string | null>()
  // Those with an exit code are asked for apart, lest files and logs that have the same words crowd them out.
  const keys = [[...rarest, ...EXIT_TOKENS], rarest].flatMap((tokens) =>
    scope.matches(tokens, MOST.results).postings.map(keyOf),
  )
  for (const result of visibleByKey(db, viewer, [...new Set(keys)]).sort((a, b) => b.time - a.time)) {
    const stored = !sessions.has(result.session) && errorOf(result)
    if (!stored || !isWanted(stored)) continue
    if (hasFailed(result.text)) sessions.add(result.session)
    yield { result, signature: stored }
  }
}

/** DSH begins the result with "Error" where the tool itself failed. */
const endedWell = ({ result }: Action): boolean => !!result && !hasFailed(result.text) && !/^Error\b/.test(result.text)

/** Undefined for an action that does not run all the work of the failed one again. */
function outcomeOf(action: Action, failed: Action, signature: Signature, steps: Action[]): Outcome | undefined {
  const work = workOf(failed)
  const runs = work.map((earlier) => action.commands.findLast((command) => isRunOf(command, earlier, steps)))
  if (runs.length === 0 || !runs.every((run) => run !== undefined)) return undefined
  const output = action.result?.text ?? ''
  const error = signatureOf(output)
  if (error && isSameError(error, signature)) return 'same error'
  if (!endedWell(action)) return 'other error'
  const isSameInput = runs.every((run, at) => isRunOf(run, work[at]!))
  if (runs.every(({ ownsExit }) => ownsExit)) return isSameInput ? 'passed' : 'on other input'
  const isShown = runs.every(({ isHeard }) => isHeard) && !action.line!.includes('$?') && output !== '(no output)'
  return isShown && !tellsOfFailure(output) ? 'quiet' : 'other error'
}

/** The first run that passed; or else the first that seemed to, if the error did not come back. */
function endAmong(outcomes: (Outcome | undefined)[], failedAt: number): number {
  const passed = outcomes.findIndex(
    (outcome, at) => at > failedAt && (outcome === 'passed' || outcome === 'on other input'),
  )
  const lastFailed = outcomes.lastIndexOf('same error', passed)
  const quiet = outcomes.indexOf('quiet', lastFailed)
  return quiet >= 0 && (passed < 0 || quiet < passed) ? quiet : passed
}

/** What changed something between a first failure and the success. Once the error was gone, the rest was for another. */
function stepsAmong(between: Action<Statement>[], outcomes: (Outcome | undefined)[]): Action<Statement>[] {
  // Its words do not count against a step: an installer that has done its work prints "unable to" and "ERROR" too.
  const isStep = (action: Action, at: number): boolean => !outcomes[at] && endedWell(action) && !onlyLooks(action)
  const gone = outcomes.indexOf('other error', outcomes.lastIndexOf('same error') + 1)
  const untilGone = between.slice(0, Math.max(0, gone)).filter(isStep)
  return untilGone.length > 0 ? untilGone : between.filter(isStep)
}

const spelled = (action: Action): string =>
  action.commands
    .filter((command) => !onlyLooks({ ...action, commands: [{ ...command, writes: [] }] }))
    .map(({ variables, words }) => [...variables, ...words].join(' '))
    .join(' && ')

/** Without what the line went on to do. */
function upTo(action: Action<Statement>, last: number): Action<Statement> {
  const commands = action.commands.slice(0, last + 1)
  return { ...action, commands, line: spelled({ ...action, commands }) }
}

function cureOf(db: Db, viewer: Viewer, { result, signature }: Failure): Cure | undefined {
  const actions = actionsIn(withCorrections(db, viewer, callsAround(db, result, MOST)))
  const failedAt = actions.findIndex((action) => action.result?.key === result.key)
  const failed = actions[failedAt]
  if (!failed || !showsFailure(failed)) return undefined
  const outcomes = actions.map((action, at) => outcomeOf(action, failed, signature, actions.slice(failedAt + 1, at)))
  const end = endAmong(outcomes, failedAt)
  if (end < 0) return undefined
  const ending = actions[end]!

  // Once the user has gone on to other things, no step can be credited.
  const [met, cured] = [result, ending.call].map(({ key }) => exchangeAround(db, key))
  const between = cured?.request === met?.request ? undefined : cured?.request
  if (between && between !== met?.next) return undefined
  const [request] = between ? visibleByKey(db, viewer, [between]) : []

  // The attempt began with the first such failure of its exchange.
  const since = outcomes.lastIndexOf('passed', failedAt)
  const start = actions.findIndex(
    ({ call }, at) =>
      at === failedAt ||
      (at > since && outcomes[at] === 'same error' && exchangeAround(db, call.key)?.request === met?.request),
  )
  const failure = actions[start]!

  const isOwn = (command: SimpleCommand): boolean => workOf(failed).some((earlier) => isRunOf(command, earlier))
  const isSafe = (action: Action): boolean =>
    action.commands.every((command) => isOwn(command) || !isDrastic(command, action, signature))
  const isOffered = (action: Action<Statement>): boolean => isWhollyShown(action.call, viewer) && isSafe(action)
  const steps = stepsAmong(actions.slice(start + 1, end), outcomes.slice(start + 1, end)).filter(isOffered)
  const success = isSafe(ending) ? ending : upTo(ending, ending.commands.findLastIndex(isOwn))
  // If nothing was done or said and it passed, that was luck.
  const isChanged = spelled(success) !== spelled(failure)
  const isEarned = steps.length > 0 || isChanged || (request && !isSmallTalk(request.text))
  return isEarned && [failure, success].every(isOffered)
    ? { failure, steps, success, outcome: outcomes[end] as Success, request }
    : undefined
}

const withoutFlags = (command: string): string => command.toLowerCase().replaceAll(/ -\S+/g, '')

const deedsOf = ({ steps, success }: Cure): Set<string> =>
  new Set(
    (steps.length > 0 ? steps : [success]).flatMap((action) => [
      ...action.files,
      ...workOf(action).map(textOf).map(withoutFlags),
    ]),
  )

/** In other sessions, the newest first. `isWanted` says whether a stored failure is the error at hand. */
export const earlierFailures = (
  db: Db,
  viewer: Viewer,
  session: string | undefined,
  error: Signature,
  isWanted: (stored: Signature) => boolean,
): Failure[] =>
  failuresLike(db, seeingCalls(viewer), error, isWanted)
    .filter(({ result }) => result.session !== session)
    .take(MOST.sessions)
    .toArray()

/** The latest cure of any of those. */
export function cureAmong(db: Db, from: Viewer, failures: Failure[]): Cure | undefined {
  const viewer = seeingCalls(from)
  const found = failures
    .values()
    .map((failure) => cureOf(db, viewer, failure))
    .filter((cure) => cure !== undefined)
    .toArray()
  // Each failure of one attempt leads to the same success.
  const cures = uniqueBy(found, ({ success }) => success.call.key).slice(0, MOST.cures)
  const deeds = cures.map(deedsOf)
  const areUnrelated = deeds.every((own, at) => deeds.slice(at + 1).every((other) => own.isDisjointFrom(other)))
  return cures.length >= UNRELATED_CURES && areUnrelated ? undefined : cures[0]
}

/** How many errors have a cure that begins with one of the chosen entries. It looks at the newest of those, and at older ones with an exit code. */
export async function countCures(
  db: Db,
  { newest, isChosen, within }: { newest: number[]; isChosen: (key: number) => boolean; within: Filter },
  rest: () => Promise<void>,
): Promise<number> {
  const viewer = seeingCalls(blockViewer())
  const withExitCode = scopeOf(db, { ...within, source: undefined, toolsOnly: true })
    .matches(EXIT_TOKENS, LIMITS.previewedEntries)
    .postings.map(keyOf)
  const keys = [...new Set([...newest, ...withExitCode.filter(isChosen)])]
  const cured = new Set<string>()
  for (const step of chunked(keys, MOST.sessions)) {
    for (const result of visibleByKey(db, viewer, step)) {
      const signature = errorOf(result)
      const name = signature && `${result.workspace} ${nameOf(signature)}`
      if (name && !cured.has(name) && cureOf(db, viewer, { result, signature })) cured.add(name)
    }
    await rest()
  }
  return cured.size
}
