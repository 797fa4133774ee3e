// The frames around content: a card, and the states before there is any.
import { type ComponentChildren, h, type JSX } from 'preact'
import type { ApiError } from '../api.ts'
import { html } from '../html.ts'
import type { Loaded } from '../load.ts'
import { usePanel } from '../panel.ts'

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
  const { words } = usePanel()
  if (!error) return html`<p class="empty" aria-busy="true">${words.loading}</p>`
  const advice = { 0: words.advice.offline, 400: words.advice.input, 401: words.advice.signIn, 404: words.advice.gone }
  return html`
    <div class="problem" role="alert">
      ${error.status > 0 && html`<p>${error.message}</p>`}
      <p>${advice[error.status as keyof typeof advice] ?? words.advice.other}</p>
    </div>
  `
}

export function loaded<Data>(
  { data, error }: Loaded<Data>,
  show: (data: Data) => ComponentChildren,
): ComponentChildren {
  return data === undefined ? h(Pending, { error }) : show(data)
}
