// Reminders and synonyms.
import { h, type JSX } from 'preact'
import type { Rule, SynonymGroup } from '../../../src/api/results.ts'
import { api, post } from '../../api.ts'
import { Action, type Fields, Form, Switch } from '../../components/actions.ts'
import { field } from '../../components/fields.ts'
import { card, loaded } from '../../components/frames.ts'
import { html } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'

export function Rules(): JSX.Element {
  const { words, language } = usePanel()
  const row = ({ id, trigger, text, enabled, builtIn }: Rule): JSX.Element => html`
    <li class="entry" key=${id}>
      ${h(Switch, {
        style: 'body check',
        label: html`<span
          ><span class="facts"><code>${builtIn ? id : trigger}</code>${builtIn && words.rules.builtIn}</span
          >${text}</span
        >`,
        isOn: enabled,
        run: (on) => post(api.rules.switch, { id, enabled: on }),
      })}
      ${!builtIn && h(Action, { label: words.remove, style: 'quiet danger', run: () => post(api.rules.remove, { id }) })}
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
      ${h(
        Form,
        {
          style: 'filters',
          clears: ['trigger', 'text'],
          run: ({ trigger = '', text = '' }) => post(api.rules.add, { trigger, text }),
        },
        field(words.rules.trigger, html`<input name="trigger" placeholder="prod db|生产库" />`),
        field(words.rules.text, html`<input name="text" />`),
        html`<button>${words.rules.add}</button>`,
      )}
    `,
  )
}

export function Synonyms(): JSX.Element {
  const { words } = usePanel()
  const row = (group: SynonymGroup): JSX.Element => html`
    <li class="entry" key=${group.id}>
      <span class="body">${group.words.join(' = ')}</span>
      ${h(Action, { label: words.remove, style: 'quiet danger', run: () => post(api.synonyms.remove, { id: group.id }) })}
    </li>
  `
  const add = ({ words: list = '' }: Fields): Promise<unknown> =>
    post(api.synonyms.add, { words: list.split(/[,，、]/).filter((word) => word.trim()) })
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
      ${h(
        Form,
        { style: 'filters', clears: ['words'], run: add },
        field(words.synonyms.words, html`<input name="words" placeholder="checkout, 收银台" />`),
        html`<button>${words.synonyms.add}</button>`,
      )}
    `,
  )
}
