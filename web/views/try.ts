import { h, type JSX } from 'preact'
import type { BlockItem } from '../../lib/memory.ts'
import { api } from '../api.ts'
import { blockText, Budget, Reasons } from '../components/block.ts'
import { field, WorkspaceChoice } from '../components/fields.ts'
import { card, empty, loaded } from '../components/frames.ts'
import { highlight } from '../components/highlight.ts'
import { html, valueOf } from '../html.ts'
import { useRead } from '../load.ts'
import { usePanel } from '../panel.ts'
import { change, linkTo, type Params } from '../route.ts'

const item = ({ ref, text, why }: BlockItem): JSX.Element => html`
  <li class="entry">
    <a class="body" href=${linkTo('memories', { ref })}
      ><span class="text">${highlight(text, why.words)}</span>${h(Reasons, { why })}</a
    >
  </li>
`

function Outcome({ params: { q, workspace, tokens }, budget }: { params: Params; budget: number }): JSX.Element {
  const { words } = usePanel()
  const list = (items: BlockItem[]): JSX.Element =>
    items.length > 0
      ? html`<ul class="entries">
          ${items.map(item)}
        </ul>`
      : empty(words.try.none)
  return html`${loaded(
    useRead(api.block, { q, workspace, tokens }),
    (recall) => html`
      ${card(
        words.try.block,
        html`
          ${recall.block ? blockText(recall.block) : empty(words.silences[recall.silence ?? 'no-match'])}
          <p class="hint">${words.try.confidence(Math.round(100 * (recall.confidence ?? 0)))}</p>
        `,
        h(Budget, { tokens: recall.tokens, budget }),
      )}
      <div class="columns">
        ${card(words.try.chosen, list(recall.items))} ${card(words.try.nearMisses, list(recall.nearMisses ?? []))}
      </div>
    `,
  )}`
}

export function Try({ params }: { params: Params }): JSX.Element {
  const { words } = usePanel()
  const configured = useRead(api.config).data?.config.recallTokens
  const budget = Number(params.tokens ?? configured ?? 400)
  const set =
    (name: string) =>
    (event: Event): void =>
      change({ [name]: valueOf(event) }, { typing: true })
  return html`
    <input
      class="search"
      type="search"
      aria-label=${words.try.question}
      placeholder=${words.try.question}
      value=${params.q ?? ''}
      onInput=${set('q')}
    />
    <div class="filters">
      ${h(WorkspaceChoice, { value: params.workspace, onChange: (workspace) => change({ workspace }) })}
      ${field(words.try.budget(budget), html`<input type="range" min="50" max="1500" step="10" value=${budget} onInput=${set('tokens')} />`)}
    </div>
    ${params.q?.trim() ? h(Outcome, { params, budget }) : html`<div class="card">${empty(words.try.start)}</div>`}
  `
}
