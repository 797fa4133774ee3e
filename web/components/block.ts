// What the model is given, line by line, with the ways to mend a line that is wrong.
import { h, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { ReceiptBlock, ReceiptLine } from '../../src/api/results.ts'
import type { Act } from '../../src/model/act.ts'
import type { BlockKind, Why } from '../../src/model/block.ts'
import { isSaid } from '../../src/model/entry.ts'
import { api, post } from '../api.ts'
import { html } from '../html.ts'
import { usePanel } from '../panel.ts'
import { linkTo } from '../address.ts'
import { Action } from './actions.ts'
import { Undo } from './acts.ts'
import { EntryFacts, highlight } from './entry.ts'
import { GuardSwitch } from './guard.ts'
import { setMark } from './mark-dialog.ts'
import { Revise } from './revise.ts'
import { Reword, Verdicts } from './verdicts.ts'

export function Budget({ tokens, budget }: { tokens: number; budget: number }): JSX.Element {
  const label = usePanel().words.tokensOf(tokens, budget)
  return html`<span class="budget"
    ><progress aria-label=${label} value=${tokens} max=${budget}></progress>${label}</span
  >`
}

export function Reasons({ why, kind }: { why: Why; kind?: BlockKind }): JSX.Element {
  const { words } = usePanel()
  return html`
    <span class="facts">
      ${why.words.length > 0 && html`<span>${words.receipt.matches}</span>`}
      ${why.words.map((word) => html`<mark>${word}</mark>`)}
      ${why.signals.map((signal) => html`<span class="tag">${words.signals[signal]}</span>`)}
      ${kind && why.words.length + why.signals.length === 0 && html`<span>${words.receipt.because[kind]}</span>`}
    </span>
  `
}

function Line({ kind, line }: { kind: BlockKind; line: ReceiptLine }): JSX.Element {
  const panel = usePanel()
  const { words, forget } = panel
  const { receipt } = words
  const [isCorrecting, setCorrecting] = useState(false)
  const { entry, sessionTitle, highlighted, quotation, passage, correction, verdict, isFactWithheld, guard } =
    line.source!
  const { id: ref, replaced } = entry
  const { fact, signals } = line.why!
  const isQuotation = !fact && !signals.includes('pointer')
  const neverInject = line.neverInject || (isFactWithheld && !line.retracted && !replaced)
  const onDone = (): void => setCorrecting(false)
  const toggle = (mark: Act['mark']): JSX.Element =>
    h(Action, {
      label: receipt[mark][+line[mark]],
      style: 'quiet',
      run: () => (line[mark] ? post(api.mark, { ref, passage, [mark]: false }) : setMark(panel, ref, mark, passage)),
    })
  return html`
    <li class="entry line ${line.retracted || neverInject || replaced || verdict === 'wrong' ? 'withheld' : ''}">
      <div class="body">
        ${h(EntryFacts, { entry: { ...entry, retracted: line.retracted, neverInject, passages: [] }, place: sessionTitle })}
        <a class="quotation" href=${linkTo('memories', { ref: entry.ref, find: line.why!.words.join(' ') })}
          >${highlight(highlighted)}</a
        >
        <div class="actions spread">
          <span class="facts">${h(Reasons, { why: line.why!, kind })}<span>${words.tokens(line.tokens)}</span></span>
          <div class="actions tight">
            ${guard && h(GuardSwitch, { id: fact ?? entry.ref, state: guard })}
            ${isQuotation && isSaid(entry) && html`<button class="quiet" data-revises=${entry.ref} onClick=${() => setCorrecting(true)}>${words.reader.correct}</button>`}
            ${fact && h(Verdicts, { id: fact, verdict, mayKeep: line.source!.mayKeep, onEdit: () => setCorrecting(true) })}
            ${correction ? h(Undo, { id: correction }) : isQuotation && toggle('retracted')}
            ${isQuotation && toggle('neverInject')}
            ${isQuotation && html`<button class="quiet danger" onClick=${() => forget({ id: ref, line: passage })}>${words.forget.action}</button>`}
          </div>
        </div>
        ${isCorrecting && (fact ? h(Reword, { id: fact, start: kind === 'guard' ? passage : highlighted.join(''), onDone }) : h(Revise, { entry, passage, start: quotation, onDone }))}
      </div>
    </li>
  `
}

/** Where any is, "Nothing matches" would read as untrue, under the very line that answered. */
export const isAnythingQuoted = (blocks: ReceiptBlock[]): boolean =>
  blocks.some(({ lines }) => lines.some(({ ref }) => ref))

export function Block({ kind, tokens, lines, budget }: ReceiptBlock & { budget?: number | null }): JSX.Element {
  const { words } = usePanel()
  const quoted = lines.filter(({ source }) => source)
  return html`
    <section class="given" aria-label=${words.blocks[kind]}>
      <header class="actions spread">
        <p><b>${words.blocks[kind]}</b> <span class="hint">${words.blockPurposes[kind]}</span></p>
        ${budget ? h(Budget, { tokens, budget }) : html`<span class="hint">${words.tokens(tokens)}</span>`}
      </header>
      <ul class="entries">
        ${quoted.map((line) => h(Line, { key: line.text, kind, line }))}
      </ul>
      <details open=${quoted.length === 0}>
        <summary>${words.receipt.asSeen}</summary>
        <div class="block">${lines.map(({ ref, text }) => html`<p class=${ref ? '' : 'frame'}>${text}</p>`)}</div>
      </details>
    </section>
  `
}
