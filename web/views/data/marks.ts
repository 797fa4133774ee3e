// All that is kept from the model, and the way to hide a word or phrase.
import { h, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../../api.ts'
import { Form } from '../../components/actions.ts'
import { actList } from '../../components/acts.ts'
import { field } from '../../components/fields.ts'
import { card } from '../../components/frames.ts'
import { hidePhrase } from '../../components/mark-dialog.ts'
import { html } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'

const PAGE = 10

export function Marks(): JSX.Element {
  const panel = usePanel()
  const { words } = panel
  const [offset, setOffset] = useState(0)
  const acts = useRead(api.acts, { limit: PAGE + 1, offset }).data?.acts ?? []
  return card(words.acts.title, [
    h(
      Form,
      { run: ({ phrase = '' }) => hidePhrase(panel, phrase), style: 'filters', clears: ['phrase'] },
      field(words.acts.phrase, html`<input name="phrase" />`),
      html`<button>${words.acts.hidePhrase}</button>`,
    ),
    actList(acts.slice(0, PAGE)),
    html`<div class="actions">
      ${offset > 0 && html`<button onClick=${() => setOffset(offset - PAGE)}>${words.previousPage}</button>`}
      ${acts.length > PAGE && html`<button onClick=${() => setOffset(offset + PAGE)}>${words.nextPage}</button>`}
    </div>`,
  ])
}
