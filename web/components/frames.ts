// The frames around content: a card, and the states before there is any.
import { type ComponentChildren, h, type JSX } from 'preact'
import { say } from '../../src/errors/message.ts'
import type { ApiError } from '../api.ts'
import { html } from '../html.ts'
import type { Loaded } from '../load.ts'
import { usePanel } from '../panel.ts'
import { isKnownProblem } from './condition.ts'

export const card = (title: string, body: ComponentChildren, aside?: ComponentChildren): JSX.Element => html`
  <section class="card">
    <header>
      <h2>${title}</h2>
      ${aside}
    </header>
    ${body}
  </section>
`

export const empty = (text: string): JSX.Element => html`<p class="empty">${text}</p>`

function Pending({ error }: { error?: ApiError }): JSX.Element {
  const { words, language, health } = usePanel()
  if (!error) return html`<p class="empty" aria-busy="true">${words.loading}</p>`
  const standsAbove = error.isCutOff || isKnownProblem(error.reason, health)
  return standsAbove
    ? empty(words.unavailable)
    : html`<p class="problem" role="alert">${say(error.reason, language)}</p>`
}

/** What was loaded stays through a failure, and with it any draft in it. */
export const loaded = <Data>(
  { data, error }: Loaded<Data>,
  show: (data: Data) => ComponentChildren,
): ComponentChildren => [
  (data === undefined || error?.isServersFault) && h(Pending, { error }),
  data !== undefined && show(data),
]
