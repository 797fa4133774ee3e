// The rules that a model has drawn from the user's words, for them to keep or dismiss.
import { h, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { LearnedRule } from '../../../lib/memory.ts'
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

const sourceLink = ({ ref, time, text }: LearnedRule['sources'][0]): JSX.Element =>
  html`<a href=${linkTo('memories', { ref })} title=${text}>${dayOf(time)}</a>`

function Rule({ id, text, summary, workspaceLabel, sources, conflicts }: LearnedRule): JSX.Element {
  const { words } = usePanel()
  const { learnedRules } = words
  const [isRewording, setRewording] = useState(false)
  const keep = ({ text: wording, scope }: Fields): Promise<string> =>
    post(api.suggestions.keep, { id, text: wording ?? summary, everywhere: scope === 'all' }).then(outcomeOfNote(words))
  const scopes: [string, string][] = [
    ['', workspaceLabel ?? words.workspace],
    ['all', words.allWorkspaces],
  ]
  const body = html`
    ${
      isRewording
        ? field(learnedRules.wording, html`<textarea name="text" rows="2" defaultValue=${summary} />`)
        : html`<span class="text">${summary}</span>`
    }
    <span class="hint">${words.facts.summary} “${text}”</span>
    <span class="facts">${learnedRules.said} ${sources.map(sourceLink)}</span>
    ${conflicts.map((other) => html`<p class="problem">${learnedRules.conflict} ${other}</p>`)}
    <div class="filters">
      ${h(Choice, { name: 'scope', label: learnedRules.keepFor, options: scopes })}
      <button class="solid">${learnedRules.keep}</button>
      <button type="button" onClick=${() => setRewording(!isRewording)}>
        ${isRewording ? words.cancel : learnedRules.reword}
      </button>
      ${h(Action, { label: learnedRules.dismiss, run: () => post(api.suggestions.dismiss, { id }).then(() => learnedRules.dismissed) })}
    </div>
  `
  return html`<li class="entry">${h(Form, { run: keep, style: 'body stack' }, body)}</li>`
}

export function LearnedRules({ workspace }: { workspace?: string }): JSX.Element {
  const { words } = usePanel()
  const list = loaded(useRead(api.suggestions, { workspace }), ({ suggestions }) =>
    suggestions.length > 0
      ? html`<ul class="entries">
          ${suggestions.map((rule) => h(Rule, { ...rule, key: rule.id }))}
        </ul>`
      : empty(words.learnedRules.none),
  )
  return card(words.learnedRules.title, [html`<p class="hint">${words.learnedRules.purpose}</p>`, list])
}
