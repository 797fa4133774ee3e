// How an error was got past before: the assistant's own calls and closing words, and never a tool's output.
import type { Block, Statement } from '../model.ts'
import { visibleByKey } from '../policy/visibility.ts'
import { type Action, withoutSetup } from '../text/calls.ts'
import { type Cure, cureFor } from '../search/cures.ts'
import { isPasteOf, isSameError, nameOf, type Signature, signatureOf } from '../text/errors.ts'
import { exchangeAround } from '../store/exchanges.ts'
import { refOf } from '../store/ids.ts'
import { isUninformative } from '../text/cues.ts'
import { defuse } from '../text/defuse.ts'
import { excerptOf, gistOf } from '../text/excerpt.ts'
import { hasBlock } from '../wording/frame.ts'
import { PHRASES } from '../wording/phrases.ts'
import { compose } from './compose.ts'
import type { BlockContext } from './context.ts'
import { because, type Line, oldestFirst } from './lines.ts'
import { silent } from './pack.ts'

const TOKENS = { block: 200, rerun: 14, step: 36, closing: 45 }
const STEPS_BEFORE_CLOSING = 2

function linesOf({ db, viewer, locale }: BlockContext, { failure, steps, success, request }: Cure): Line[] {
  const { remedy: phrases } = PHRASES[locale.language]
  // Masked before it is cut, or half of a secret would no longer be known for one.
  const lineOf = ({ call, command, file }: Action<Statement>, tokens: number, outcome = ''): Line => ({
    entry: call,
    excerpt: excerptOf(defuse(command ? withoutSetup(command) : `${call.tool} ${file}`), { tokens }) + outcome,
    why: because('remedy'),
  })
  const isSame = success.command === failure.command
  const done = steps.toReversed().map((step) => lineOf(step, TOKENS.step))
  const closing = visibleByKey(db, viewer, [exchangeAround(db, success.call.key)?.closing ?? 0])
    .filter(({ text }) => !isUninformative(text, true))
    .map((entry) => ({ entry, excerpt: gistOf(entry.text, TOKENS.closing), why: because('remedy') }))
  return [
    lineOf(success, isSame ? TOKENS.rerun : TOKENS.step, phrases.passed),
    ...(request ? [{ entry: request, excerpt: gistOf(request.text, TOKENS.step), why: because('remedy') }] : []),
    ...done.slice(0, STEPS_BEFORE_CLOSING),
    ...closing,
    ...done.slice(STEPS_BEFORE_CLOSING),
    ...(isSame ? [] : [lineOf(failure, TOKENS.rerun, phrases.failed)]),
  ]
}

function blockFor(context: BlockContext, cure: Cure | undefined): Block {
  if (!cure) return silent('remedy', 'no-match')
  const id = refOf(nameOf(cure.signature))
  if (hasBlock(context.shown, 'remedy', id)) return silent('remedy', 'already-shown')
  const budget = { ...context.budget, tokens: Math.min(context.budget?.tokens ?? Infinity, TOKENS.block) }
  // A step that another remedy has shown is still part of this one.
  const whole = { ...context, shown: '', viewer: { ...context.viewer, seesCalls: true } }
  return compose(whole, linesOf(context, cure), { kind: 'remedy', id, budget, order: oldestFirst })
}

/** For the error of a command that has just failed. */
export function remedyFor(context: BlockContext, error: Signature): Block {
  const { db, viewer, session } = context
  return blockFor(
    context,
    cureFor(db, viewer, session?.id, error, (stored) => isSameError(error, stored)),
  )
}

/** For a message of the user's that may have an error in it. */
export function remedyForPaste(context: BlockContext, message: string): Block {
  const { db, viewer, session } = context
  const error = signatureOf(message)
  return blockFor(context, error && cureFor(db, viewer, session?.id, error, (stored) => isPasteOf(error, stored)))
}
