import { h, type JSX } from 'preact'
import type { Stats } from '../../lib/memory.ts'
import { say } from '../../src/messages/message.ts'
import { api } from '../api.ts'
import { BarChart } from '../components/chart.ts'
import { useWorkspace, WorkspaceChoice } from '../components/fields.ts'
import { card, empty, loaded } from '../components/frames.ts'
import { Given, useTrial } from '../components/trial.ts'
import { numberOf, sizeOf, timeOf } from '../format.ts'
import { html } from '../html.ts'
import { useRead } from '../load.ts'
import { usePanel } from '../panel.ts'
import { change, type Params } from '../route.ts'

function Activity(): JSX.Element {
  const { words, language, health } = usePanel()
  return html`
    ${
      !!health?.resolved.length &&
      html`<details>
        <summary>${words.overview.resolved}</summary>
        ${health.resolved.map(({ time, reason }) => html`<p class="hint">${timeOf(time)} ${say(reason, language)}</p>`)}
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

function Opening({ workspace }: { workspace?: string }): JSX.Element {
  return html`${loaded(useTrial(workspace), (trial) => h(Given, trial))}`
}

export function Overview({ params }: { params: Params }): JSX.Element {
  const { words } = usePanel()
  const { workspace, isKnown } = useWorkspace(params.workspace)
  const choice =
    workspace &&
    h(WorkspaceChoice, { isRequired: true, value: workspace, onChange: (value) => change({ workspace: value }) })
  const stats = useRead(api.stats)
  return html`
    ${h(Activity, {})} ${loaded(stats, (data) => h(Figures, { stats: data }))}
    ${isKnown && !!stats.data?.records && card(words.overview.opening, [html`<div class="filters">${choice}</div>`, h(Opening, { workspace })])}
  `
}
