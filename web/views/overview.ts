import { h, type JSX } from 'preact'
import type { Stats } from '../../lib/memory.ts'
import { api } from '../api.ts'
import { blockText, Budget } from '../components/block.ts'
import { BarChart } from '../components/chart.ts'
import { WorkspaceChoice } from '../components/fields.ts'
import { card, empty, loaded } from '../components/frames.ts'
import { numberOf, sizeOf, timeOf } from '../format.ts'
import { html } from '../html.ts'
import { useRead } from '../load.ts'
import { usePanel } from '../panel.ts'
import { change, type Params } from '../route.ts'

function Condition(): JSX.Element {
  const { words, health } = usePanel()
  return html`
    ${health?.problems.map(
      ({ kind, cause }) => html`
        <div class="problem" role="alert">
          <p>${cause}</p>
          <p>${words.remedies[kind]}</p>
        </div>
      `,
    )}
    ${
      !!health?.resolved.length &&
      html`<details>
        <summary>${words.overview.resolved}</summary>
        ${health.resolved.map(({ time, cause }) => html`<p class="hint">${timeOf(time)} ${cause}</p>`)}
      </details>`
    }
    ${health?.jobs.map(
      ({ name, done, total }) => html`
        <label class="job">
          ${words.jobs[name]}<progress value=${done} max=${total}></progress>${numberOf(done)} / ${numberOf(total)}
        </label>
      `,
    )}
  `
}

function Figures({ stats }: { stats: Stats }): JSX.Element {
  const { overview } = usePanel().words
  const notes = stats.bySource.note ?? 0
  const tile = (label: string, value: number, detail: string): JSX.Element => html`
    <div class="card">
      <dt>${label}</dt>
      <dd class="figure">${numberOf(value)}</dd>
      <dd class="hint">${detail}</dd>
    </div>
  `
  const chart = (label: string, series: 'messages' | 'tokens'): JSX.Element =>
    card(label, h(BarChart, { label, days: stats.days.map((day) => ({ day: day.day, value: day[series] })) }))
  return html`
    ${stats.records === 0 && html`<div class="card">${empty(overview.firstUse)}</div>`}
    <dl class="tiles">
      ${tile(overview.messages, stats.records - notes, overview.notesAndSize(notes, sizeOf(stats.bytes)))}
      ${tile(overview.sessions, stats.sessions, overview.workspaces(stats.workspaces))}
      ${tile(overview.turns, stats.turns, overview.silentIn(stats.turns - stats.injections))}
      ${tile(overview.tokens, stats.estimatedInjectedTokens, overview.perTurn(numberOf(stats.estimatedInjectedTokens / (stats.turns || 1))))}
    </dl>
    <div class="columns">${chart(overview.activity, 'messages')} ${chart(overview.cost, 'tokens')}</div>
  `
}

export function Overview({ params }: { params: Params }): JSX.Element {
  const { words } = usePanel()
  const stats = useRead(api.stats)
  const latest = useRead(api.recent, { source: 'user', limit: 1 }).data?.records[0]
  const workspace = params.workspace ?? latest?.workspace ?? undefined
  const band = useRead(api.block, { workspace })
  const config = useRead(api.config).data?.config
  const body = html`
    <div class="filters">
      ${h(WorkspaceChoice, { isRequired: workspace !== undefined, value: workspace, onChange: (value) => change({ workspace: value }) })}
    </div>
    ${loaded(band, ({ block }) => (block ? blockText(block) : empty(words.overview.noBand)))}
  `
  return html`
    ${h(Condition, {})} ${loaded(stats, (data) => h(Figures, { stats: data }))}
    ${card(words.overview.band, body, config && band.data && h(Budget, { tokens: band.data.tokens, budget: config.bandTokens }))}
  `
}
