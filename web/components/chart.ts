import type { JSX } from 'preact'
import { numberOf } from '../format.ts'
import { html } from '../html.ts'

interface Props {
  label: string
  days: { day: string; value: number }[]
}

export function BarChart({ label, days }: Props): JSX.Element {
  const peak = Math.max(...days.map(({ value }) => value))
  const bar = ({ day, value }: Props['days'][number]): JSX.Element => html`
    <div title="${day}: ${numberOf(value)}">
      <div class=${value > 0 ? '' : 'none'} style=${{ height: `${(100 * value) / (peak || 1)}%` }}></div>
    </div>
  `
  const spoken = days.filter(({ value }) => value > 0).map(({ day, value }) => `${day}: ${value}`)
  return html`
    <figure class="chart">
      <span class="peak">${numberOf(peak)}</span>
      <div class="bars" role="img" aria-label=${[label, ...spoken].join('; ')}>${days.map(bar)}</div>
      <figcaption><span>${days[0]?.day}</span><span>${days.at(-1)?.day}</span></figcaption>
    </figure>
  `
}
