// What is stored, and what giving it costs.
import { h, type JSX } from 'preact'
import type { Stats } from '../../src/api/results.ts'
import { formatSize } from '../../src/wording/format.ts'
import { numberOf } from '../format.ts'
import { html } from '../html.ts'
import { usePanel } from '../panel.ts'
import { BarChart } from './chart.ts'
import { card } from './frames.ts'

export function Figures({ stats }: { stats: Stats }): JSX.Element {
  const { figures } = usePanel().words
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
    <dl class="tiles">
      ${tile(figures.messages, stats.records - notes, figures.notesAndSize(notes, formatSize(stats.bytes)))}
      ${tile(figures.sessions, stats.sessions, figures.workspaces(stats.workspaces))}
      ${tile(figures.turns, stats.turns, figures.silentIn(stats.turns - stats.injections))}
      ${tile(figures.tokens, stats.estimatedInjectedTokens, figures.perTurn(numberOf(stats.estimatedInjectedTokens / (stats.turns || 1))))}
    </dl>
    <div class="columns">${chart(figures.activity, 'messages')} ${chart(figures.cost, 'tokens')}</div>
  `
}
