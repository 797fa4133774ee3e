import { h, type JSX } from 'preact'
import type { Receipt } from '../../src/api/results.ts'
import { isHostsSilence } from '../../src/model/block.ts'
import { LIMITS } from '../../src/model/limits.ts'
import { api } from '../api.ts'
import { Block, isAnythingQuoted } from '../components/block.ts'
import { WorkspaceChoice } from '../components/fields.ts'
import { Figures } from '../components/figures.ts'
import { card, empty, loaded } from '../components/frames.ts'
import { Pager } from '../components/pager.ts'
import { lineList } from '../components/project-line.ts'
import { formatTime } from '../../src/wording/format.ts'
import { html } from '../html.ts'
import { useRead } from '../load.ts'
import { usePanel } from '../panel.ts'
import { linkTo, type Params } from '../address.ts'
import { change, linkWith } from '../route.ts'

function Turn({ receipt }: { receipt: Receipt }): JSX.Element {
  const { words } = usePanel()
  const { question, silence, tokens, blocks } = receipt
  const isFailure = isHostsSilence(silence)
  return html`
    <article class="card turn">
      <header>
        <h2>
          ${question ? html`<a href=${linkTo('memories', { ref: question.ref })}>${question.text}</a>` : words.turns.noQuestion}
        </h2>
        <span class="facts">
          <span>${receipt.workspaceLabel}</span>
          <time>${formatTime(receipt.time)}</time>
          <span>${receipt.milliseconds} ms</span>
          <b class=${tokens > 0 ? 'cost' : ''}>${words.tokens(tokens)}</b>
        </span>
      </header>
      ${blocks.toReversed().map((block) => h(Block, { ...block, key: block.kind }))}
      ${silence && (isFailure || !isAnythingQuoted(blocks)) && html`<p class="hint">${words.silences[silence]}</p>`}
    </article>
  `
}

const turnList = (turns: Receipt[], none: string): JSX.Element[] =>
  turns.length > 0
    ? turns.map((receipt) => h(Turn, { key: receipt.key, receipt }))
    : [html`<div class="card">${empty(none)}</div>`]

export function Turns({ params: { workspace, session, cursor } }: { params: Params }): JSX.Element {
  const { words } = usePanel()
  const page = useRead(api.turns, { workspace, session, cursor })
  const stats = useRead(api.stats).data
  return html`
    ${stats && !cursor && !session && h(Figures, { stats })}
    <div class="filters">
      ${h(WorkspaceChoice, { value: workspace, onChange: (value) => change({ workspace: value, session: undefined, cursor: undefined }) })}
      ${session && html`<a class="button" href=${linkWith({ session: undefined, cursor: undefined })}>${words.turns.allSessions}</a>`}
    </div>
    ${loaded(page, ({ turns, cursor: next }) => [
      turnList(turns, words.turns.none),
      h(Pager, { cursor, next, isEmpty: page.isCurrent && turns.length === 0 }),
    ])}
  `
}

/** The turn behind one answer, as its mark in DSH opens it. */
export function AnswerReceipt({ params: { answer } }: { params: Params }): JSX.Element {
  const { words } = usePanel()
  const page = useRead(api.turns, { answer, limit: LIMITS.pageSize })
  const learned = useRead(api.project.learned, { answer: answer ?? '' })
  const lines = (learned.isCurrent && learned.data?.lines) || []
  return html`
    ${lines.length > 0 && card(words.receipt.learned, lineList(lines))}
    ${loaded(page.isCurrent ? page : { ...page, data: undefined }, ({ turns }) => turnList(turns.toReversed(), words.receipt.gone))}
    <a href=${linkTo('turns')}>${words.receipt.allTurns}</a>
  `
}
