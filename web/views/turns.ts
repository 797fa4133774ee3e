import { h, type JSX } from 'preact'
import type { Receipt, ReceiptLine } from '../../lib/memory.ts'
import { api, post } from '../api.ts'
import { Reasons } from '../components/block.ts'
import { WorkspaceChoice } from '../components/fields.ts'
import { empty, loaded } from '../components/frames.ts'
import { highlight } from '../components/highlight.ts'
import { timeOf } from '../format.ts'
import { html } from '../html.ts'
import { useRead } from '../load.ts'
import { usePanel } from '../panel.ts'
import { change, linkTo, linkWith, type Params } from '../route.ts'

const PAGE = 20

function Line({ line: { ref, why, text, retracted } }: { line: ReceiptLine }): JSX.Element {
  const { words, act, forget } = usePanel()
  if (!ref || !why) return html`<p class="frame">${text}</p>`
  const retract = (): Promise<boolean> =>
    act(post(api.mark, { ref, passage: text, retracted: !retracted }), retracted ? words.saved : words.turns.retracted)
  return html`
    <div class="line ${retracted ? 'retracted' : ''}">
      <p><a href=${linkTo('memories', { ref })}>[${ref}]</a>${highlight(text.slice(ref.length + 2), why.words)}</p>
      <div class="actions">
        ${!why.signals.includes('pointer') && html`<button class="quiet" onClick=${retract}>${retracted ? words.turns.restore : words.turns.outdated}</button>`}
        <button class="quiet danger" onClick=${() => forget({ ids: [ref] })}>${words.forget.action}</button>
      </div>
      ${h(Reasons, { why })}
    </div>
  `
}

function Turn({ receipt }: { receipt: Receipt }): JSX.Element {
  const { words } = usePanel()
  const { question, silence, tokens, blocks } = receipt
  return html`
    <article class="card turn">
      <header>
        <h2>
          ${question ? html`<a href=${linkTo('memories', { ref: question.ref })}>${question.text}</a>` : words.turns.noQuestion}
        </h2>
        <span class="facts">
          <span>${receipt.workspaceLabel}</span>
          <time>${timeOf(receipt.time)}</time>
          <span>${receipt.milliseconds} ms</span>
          <b class=${tokens > 0 ? 'cost' : ''}>${words.tokens(tokens)}</b>
        </span>
      </header>
      ${blocks.map(
        ({ kind, lines }) => html`
          <details
            open=${kind === 'recall' || (!blocks.some((block) => block.kind === 'recall') && kind === 'reminder')}
          >
            <summary>${words.blocks[kind]}</summary>
            <div class="block">${lines.map((line) => h(Line, { line }))}</div>
          </details>
        `,
      )}
      ${silence && html`<p class="hint">${words.silences[silence]}</p>`}
    </article>
  `
}

export function Turns({ params: { workspace, before } }: { params: Params }): JSX.Element {
  const { words } = usePanel()
  const page = useRead(api.turns, { workspace, before, limit: PAGE })
  return html`
    <div class="filters">
      ${h(WorkspaceChoice, { value: workspace, onChange: (value) => change({ workspace: value, before: undefined }) })}
    </div>
    ${loaded(
      page,
      ({ turns }) => html`
        ${turns.length === 0 && html`<div class="card">${empty(words.turns.none)}</div>`}
        ${turns.map((receipt) => h(Turn, { key: receipt.key, receipt }))}
        <div class="actions">
          ${before && html`<a class="button" href=${linkWith({ before: undefined })}>${words.firstPage}</a>`}
          ${turns.length === PAGE && html`<a class="button" href=${linkWith({ before: turns.at(-1)!.key })} onClick=${() => scrollTo(0, 0)}>${words.nextPage}</a>`}
        </div>
      `,
    )}
  `
}
