// Reminders and synonyms.
import type { JSX } from 'preact'
import type { Rule, SynonymGroup } from '../../../lib/memory.ts'
import { api, post } from '../../api.ts'
import { field } from '../../components/fields.ts'
import { card, loaded } from '../../components/frames.ts'
import { html, onFields } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'

export function Rules(): JSX.Element {
  const { words, language, act } = usePanel()
  const row = ({ id, trigger, text, enabled, builtIn }: Rule): JSX.Element => html`
    <li class="entry" key=${id}>
      <input
        type="checkbox"
        id="rule-${id}"
        checked=${enabled}
        onChange=${() => act(post(api.rules.switch, { id, enabled: !enabled }))}
      />
      <label class="body" for="rule-${id}">
        <span class="facts"><code>${builtIn ? id : trigger}</code>${builtIn && words.rules.builtIn}</span>
        <span class="text">${text}</span>
      </label>
      ${!builtIn && html`<button class="quiet danger" onClick=${() => act(post(api.rules.remove, { id }))}>${words.remove}</button>`}
    </li>
  `
  return card(
    words.rules.title,
    html`
      <p class="hint">${words.rules.purpose}</p>
      ${loaded(
        useRead(api.rules, { language }),
        ({ rules }) =>
          html`<ul class="entries">
            ${rules.map(row)}
          </ul>`,
      )}
      <form
        class="filters"
        onSubmit=${onFields(({ trigger = '', text = '' }) => act(post(api.rules.add, { trigger, text })))}
      >
        ${field(words.rules.trigger, html`<input name="trigger" required placeholder="prod db|生产库" />`)}
        ${field(words.rules.text, html`<input name="text" required />`)}
        <button>${words.rules.add}</button>
      </form>
    `,
  )
}

export function Synonyms(): JSX.Element {
  const { words, act } = usePanel()
  const row = (group: SynonymGroup): JSX.Element => html`
    <li class="entry" key=${group.id}>
      <span class="body">${group.words.join(' = ')}</span>
      <button class="quiet danger" onClick=${() => act(post(api.synonyms.remove, { id: group.id }))}>
        ${words.remove}
      </button>
    </li>
  `
  const add = onFields(({ list = '' }) =>
    act(post(api.synonyms.add, { words: list.split(/[,，、]/).filter((word) => word.trim()) })),
  )
  return card(
    words.synonyms.title,
    html`
      <p class="hint">${words.synonyms.purpose}</p>
      ${loaded(
        useRead(api.synonyms),
        ({ synonyms }) =>
          html`<ul class="entries">
            ${synonyms.map(row)}
          </ul>`,
      )}
      <form class="filters" onSubmit=${add}>
        ${field(words.synonyms.words, html`<input name="list" required placeholder="checkout, 收银台" />`)}
        <button>${words.synonyms.add}</button>
      </form>
    `,
  )
}
