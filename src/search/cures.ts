// Finds how an error was got past. Nothing is kept for this beside the entries, so it follows every mark and erasure.
import { LIMITS } from '../limits.ts'
import type { Statement } from '../model.ts'
import { maySee, type Viewer, visibleByKey, withCorrections } from '../policy/visibility.ts'
import { keyOf } from '../posting.ts'
import type { Db } from '../store/db.ts'
import { callsAround } from '../store/entries.ts'
import { exchangeAround } from '../store/exchanges.ts'
import type { Filter } from '../store/filter.ts'
import { scopeOf } from '../store/word-index.ts'
import { tokenize } from '../text/tokenize.ts'
import { isSmallTalk } from '../text/words.ts'
import { type Action, actionsIn, hasFailed, isShell, onlyLooks, partsOfCommand, runsAgain } from '../text/calls.ts'
import { isSameError, nameOf, type Signature, signatureOf, tellsOfFailure } from '../text/errors.ts'

const MOST = { tokens: 12, counted: 300, conjoined: 3, results: 60, sessions: 8, cures: 4, before: 60, after: 160 }
/** An error that this many cures have nothing in common for is a symptom of many things. */
const UNRELATED_CURES = 3

export interface Cure {
  signature: Signature
  failure: Action<Statement>
  /** What was run or edited before the success, oldest first. */
  steps: Action<Statement>[]
  success: Action<Statement>
  /** What the user said in between, which may be the cure itself. */
  request?: Statement
}

interface Failure {
  result: Statement
  signature: Signature
}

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
    .map((token) => ({ token, frequency: scope.matches([token, 'exit'], MOST.counted).frequency }))
    .filter(({ frequency }) => frequency > 0)
    .sort((a, b) => a.frequency - b.frequency)
    .slice(0, MOST.conjoined)
    .map(({ token }) => token)
  if (rarest.length === 0) return
  const sessions = new Set<string | null>()
  for (const result of visibleByKey(db, viewer, scope.matches([...rarest, 'exit'], MOST.results).postings.map(keyOf))) {
    const stored =
      !sessions.has(result.session) && isShell(result.tool) && hasFailed(result.text) && signatureOf(result.text)
    if (!stored || !isWanted(stored)) continue
    sessions.add(result.session)
    yield { result, signature: stored }
  }
}

const worked = ({ result }: Action): boolean => !!result && !hasFailed(result.text) && !/^Error\b/.test(result.text)

/** The exit code is that of the line's last command, so after a pipe or a list only the output can tell. */
function mayHideFailure({ command = '', result }: Action): boolean {
  const isDiscarded = />\s*(?:\/dev\/null|\$null|nul)\b/i.test(command)
  return /&$|\|\|/.test(command) || (/[|;]/.test(command) && (isDiscarded || tellsOfFailure(result!.text)))
}

type Outcome = 'same error' | 'other error' | 'passed'

/** Undefined for an action that is no run of the failed command. */
function outcomeOf(action: Action, failed: string, signature: Signature): Outcome | undefined {
  if (!runsAgain(action.command ?? '', failed)) return undefined
  const error = action.result && signatureOf(action.result.text)
  if (error && isSameError(error, signature)) return 'same error'
  return worked(action) && !mayHideFailure(action) ? 'passed' : 'other error'
}

/** What changed something between a first failure and the success. Once the error was gone, the rest was for another. */
function stepsAmong(between: Action<Statement>[], outcomes: (Outcome | undefined)[]): Action<Statement>[] {
  const isStep = (action: Action, at: number): boolean =>
    !outcomes[at] && worked(action) && (action.file !== undefined || !onlyLooks(action.command!))
  const gone = outcomes.indexOf('other error', outcomes.lastIndexOf('same error') + 1)
  const untilGone = between.slice(0, Math.max(0, gone)).filter(isStep)
  return untilGone.length > 0 ? untilGone : between.filter(isStep)
}

function cureOf(db: Db, viewer: Viewer, { result, signature }: Failure): Cure | undefined {
  const actions = actionsIn(withCorrections(db, viewer, callsAround(db, result, MOST)))
  const failedAt = actions.findIndex((action) => action.result?.key === result.key)
  const outcomes = actions.map((action) => outcomeOf(action, actions[failedAt]?.command ?? '', signature))
  const end = outcomes.indexOf('passed', failedAt)
  if (end < 0) return undefined
  const success = actions[end]!

  // Once the user has gone on to other things, no step can be credited.
  const [met, cured] = [result, success.call].map(({ key }) => exchangeAround(db, key))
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
  const isVisible = ({ call }: Action<Statement>): boolean => maySee(call, viewer) && !call.withheld
  const steps = stepsAmong(actions.slice(start + 1, end), outcomes.slice(start + 1, end)).filter(isVisible)
  // If nothing was done or said and it passed, that was luck.
  const isChanged = partsOfCommand(success.command!).join() !== partsOfCommand(failure.command!).join()
  const isEarned = steps.length > 0 || isChanged || (request && !isSmallTalk(request.text))
  return isEarned && [failure, success].every(isVisible) ? { signature, failure, steps, success, request } : undefined
}

const withoutFlags = (command: string): string => command.toLowerCase().replaceAll(/ -\S+/g, '')

const deedsOf = ({ steps, success }: Cure): Set<string> =>
  new Set(
    (steps.length > 0 ? steps : [success]).flatMap(
      ({ command, file }) => file ?? partsOfCommand(command!).map(withoutFlags),
    ),
  )

/** The latest cure in another session. `isWanted` says whether a stored failure is the error at hand. */
export function cureFor(
  db: Db,
  from: Viewer,
  session: string | undefined,
  error: Signature,
  isWanted: (stored: Signature) => boolean,
): Cure | undefined {
  const viewer = { ...from, seesCalls: true }
  const cures = failuresLike(db, viewer, error, isWanted)
    .filter(({ result }) => result.session !== session)
    .take(MOST.sessions)
    .map((failure) => cureOf(db, viewer, failure))
    .filter((cure) => cure !== undefined)
    .take(MOST.cures)
    .toArray()
  const deeds = cures.map(deedsOf)
  const areUnrelated = deeds.every((own, at) => deeds.slice(at + 1).every((other) => own.isDisjointFrom(other)))
  return cures.length >= UNRELATED_CURES && areUnrelated ? undefined : cures[0]
}

/** How many errors have a cure that begins with one of the chosen entries. It looks at the newest failures only. */
export async function countCures(
  db: Db,
  isChosen: (key: number) => boolean,
  within: Filter,
  rest: () => Promise<void>,
): Promise<number> {
  const viewer: Viewer = { audience: 'block', now: Date.now(), seesCalls: true }
  const keys = scopeOf(db, { ...within, source: undefined, toolsOnly: true })
    .matches(['exit', 'code'], LIMITS.previewedEntries)
    .postings.map(keyOf)
    .filter(isChosen)
  const cured = new Set<string>()
  for (let step; (step = keys.splice(0, MOST.sessions)).length > 0; await rest()) {
    for (const result of visibleByKey(db, viewer, step)) {
      const signature = isShell(result.tool) && hasFailed(result.text) && signatureOf(result.text)
      const name = signature && `${result.workspace} ${nameOf(signature)}`
      if (name && !cured.has(name) && cureOf(db, viewer, { result, signature })) cured.add(name)
    }
  }
  return cured.size
}
