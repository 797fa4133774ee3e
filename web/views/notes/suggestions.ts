// What seem to be the user's rules, for them to judge.
import { h, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { SuggestedRule } from '../../../lib/memory.ts'
import { api, post } from '../../api.ts'
import { Action, type Fields, Form } from '../../components/actions.ts'
import { Choice, field } from '../../components/fields.ts'
import { card, empty, loaded } from '../../components/frames.ts'
import { outcomeOfNote } from '../../components/revise.ts'
import { dayOf } from '../../format.ts'
import { html } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'
import { linkTo } from '../../route.ts'

const sourceLink = ({ ref, time, text }: SuggestedRule['sources'][0]): JSX.Element =>
  html`<a href=${linkTo('memories', { ref })} title=${text}>${dayOf(time)}</a>`

function Suggestion({ id, text, summary, workspaceLabel, sources, reversal }: SuggestedRule): JSX.Element {
  const { words } = usePanel()
  const { suggestions } = words
  const [isRewording, setRewording] = useState(false)
  const keep = ({ text: wording, scope }: Fields): Promise<string> =>
    post(api.suggestions.keep, { id, text: wording ?? summary ?? text, everywhere: scope === 'all' }).then(
      outcomeOfNote(words),
    )
  const scopes: [string, string][] = [
    ['', workspaceLabel ?? words.workspace],
    ['all', words.allWorkspaces],
  ]
  const body = html`
    ${
      isRewording
        ? field(suggestions.wording, html`<textarea name="text" rows="2" defaultValue=${summary ?? text} />`)
        : html`<span class="text">${summary ?? text}</span>`
    }
    ${summary && html`<span class="hint">${words.facts.summary} “${text}”</span>`}
    <span class="facts">${suggestions.said} ${sources.map(sourceLink)}</span>
    ${reversal && html`<p class="problem">${suggestions.reversed} ${sourceLink(reversal)}: ${reversal.text}</p>`}
    <div class="filters">
      ${h(Choice, { name: 'scope', label: suggestions.keepFor, options: scopes })}
      <button class="solid">${suggestions.keep}</button>
      <button type="button" onClick=${() => setRewording(!isRewording)}>
        ${isRewording ? words.cancel : suggestions.reword}
      </button>
      ${h(Action, { label: suggestions.dismiss, run: () => post(api.suggestions.dismiss, { id }).then(() => suggestions.dismissed) })}
    </div>
  `
  return html`<li class="entry">${h(Form, { run: keep, style: 'body stack' }, body)}</li>`
}

export function Suggestions({ workspace }: { workspace?: string }): JSX.Element {
  const { words } = usePanel()
  const list = loaded(useRead(api.suggestions, { workspace }), ({ suggestions }) =>
    suggestions.length > 0
      ? html`<ul class="entries">
          ${suggestions.map((rule) => h(Suggestion, { ...rule, key: rule.id }))}
        </ul>`
      : empty(words.suggestions.none),
  )
  return card(words.suggestions.title, [html`<p class="hint">${words.suggestions.purpose}</p>`, list])
}
