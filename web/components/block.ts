import type { JSX } from 'preact'
import type { Why } from '../../lib/memory.ts'
import { html } from '../html.ts'
import { usePanel } from '../panel.ts'

export function Budget({ tokens, budget }: { tokens: number; budget: number }): JSX.Element {
  const label = usePanel().words.tokensOf(tokens, budget)
  return html`<span class="budget"
    ><progress aria-label=${label} value=${tokens} max=${budget}></progress>${label}</span
  >`
}

/** The very text that the model gets, with its frame dimmed. */
export const blockText = (text: string): JSX.Element => html`
  <div class="block">
    ${text.split('\n').map((line) => html`<p class=${line.startsWith('[') ? '' : 'frame'}>${line}</p>`)}
  </div>
`

export function Reasons({ why }: { why: Why }): JSX.Element {
  const { words } = usePanel()
  return html`
    <span class="facts">
      ${why.words.map((word) => html`<mark>${word}</mark>`)}
      ${why.signals.map((signal) => html`<span class="tag">${words.signals[signal]}</span>`)}
      ${why.score > 0 && html`<span>${words.score} ${why.score.toFixed(1)}</span>`}
    </span>
  `
}
