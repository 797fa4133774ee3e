// How an error was got past before: the assistant's own calls and closing words, or a model's note of the fix, and never a tool's output.
import { because, type Block } from '../model/block.ts'
import type { Statement } from '../model/entry.ts'
import { seeingCalls, visibleByKey } from '../policy/visibility.ts'
import { type Cure, cureAmong, earlierFailures } from '../remedies/cures.ts'
import { fixFor } from '../remedies/fixes.ts'
import { exchangeAround } from '../store/exchanges.ts'
import { refOf } from '../store/ids.ts'
import { type Action, describe } from '../text/calls.ts'
import { isUninformative } from '../text/cues.ts'
import { defuse } from '../text/defuse.ts'
import { isPasteOf, isSameError, nameOf, type Signature, signatureOf } from '../text/errors.ts'
import { excerptOf, gistOf } from '../text/excerpt.ts'
import { PHRASES } from '../wording/phrases.ts'
import { compose } from './compose.ts'
import type { BlockContext } from './context.ts'
import { lineOfFact } from './fact-lines.ts'
import { type Line, oldestFirst } from './lines.ts'
import { silent } from './pack.ts'
import { Shown } from './shown.ts'

const TOKENS = { block: 200, rerun: 14, step: 36, closing: 45 }
const STEPS_BEFORE_CLOSING = 2

function linesOf({ db, viewer, locale }: BlockContext, { failure, steps, success, outcome, request }: Cure): Line[] {
  const { remedy: phrases } = PHRASES[locale.language]
  // Masked before it is cut, or half of a secret would no longer be known for one.
  const lineOf = (action: Action<Statement>, tokens: number, ending = ''): Line => ({
    entry: action.call,
    excerpt: excerptOf(defuse(describe(action)), { tokens }) + ending,
    why: because('remedy'),
  })
  const isSame = success.line === failure.line
  const done = steps.toReversed().map((step) => lineOf(step, TOKENS.step))
  const closing = visibleByKey(db, viewer, [exchangeAround(db, success.call.key)?.closing ?? 0])
    .filter(({ text }) => !isUninformative(text, true))
    .map((entry) => ({ entry, excerpt: gistOf(entry.text, TOKENS.closing), why: because('remedy') }))
  return [
    lineOf(success, isSame ? TOKENS.rerun : TOKENS.step, phrases[outcome]),
    ...(request ? [{ entry: request, excerpt: gistOf(request.text, TOKENS.step), why: because('remedy') }] : []),
    ...done.slice(0, STEPS_BEFORE_CLOSING),
    ...closing,
    ...done.slice(STEPS_BEFORE_CLOSING),
    ...(isSame ? [] : [lineOf(failure, TOKENS.rerun, phrases.failed)]),
  ]
}

function blockFor(context: BlockContext, error: Signature, isWanted: (stored: Signature) => boolean): Block {
  const { db, viewer, session, facts } = context
  const failures = earlierFailures(db, viewer, session?.id, error, isWanted)
  const cure = cureAmong(db, viewer, failures)
  const signature = failures[0]?.signature ?? error
  const fix = fixFor(
    db,
    facts,
    signature,
    failures.map(({ result }) => result.key),
  )
  const noted = fix && lineOfFact(context, fix)
  if (!cure && !noted) return silent('remedy', 'no-match')
  const id = refOf(nameOf(signature))
  if (context.shown.has('remedy', id)) return silent('remedy', 'already-shown')
  const budget = { ...context.budget, tokens: Math.min(context.budget?.tokens ?? Infinity, TOKENS.block) }
  // A step that another remedy has shown is still part of this one.
  const whole = { ...context, shown: new Shown(), viewer: seeingCalls(viewer) }
  const lines = [...(noted ? [noted] : []), ...(cure ? linesOf(context, cure) : [])]
  return compose(whole, lines, { kind: 'remedy', id, budget, order: oldestFirst })
}

/** For the error of a command that has just failed. */
export const remedyFor = (context: BlockContext, error: Signature): Block =>
  blockFor(context, error, (stored) => isSameError(error, stored))

/** For a message of the user's that may have an error in it. */
export function remedyForPaste(context: BlockContext, message: string): Block {
  const error = signatureOf(message)
  return error ? blockFor(context, error, (stored) => isPasteOf(error, stored)) : silent('remedy', 'no-match')
}
