import { h, type JSX } from 'preact'
import type { FactView } from '../../src/api/results.ts'
import { api, post } from '../api.ts'
import { formatDay } from '../../src/wording/format.ts'
import { PAGE_PHRASES } from '../../src/wording/page.ts'
import { html } from '../html.ts'
import { usePanel } from '../panel.ts'
import { linkTo } from '../address.ts'
import { Action } from './actions.ts'

export function EraseFact({ id }: { id: string }): JSX.Element {
  const { words } = usePanel()
  const run = (): Promise<string> => post(api.facts.remove, { id }).then(() => words.withheld)
  return h(Action, { label: words.project.erase, style: 'quiet danger', run })
}

function Fact({ fact }: { fact: FactView }): JSX.Element {
  const { words, language } = usePanel()
  const { id, kind, statement, quote, entities, ref, time, withheld, replacedBy, open } = fact
  const details = (['happened', 'from', 'until', 'supersedes'] as const).filter((name) => fact[name])
  return html`
    <li class="entry">
      <div class="body">
        <span class="facts">
          <b>${words.facts.kinds[kind as keyof typeof words.facts.kinds]}</b>
          <time>${formatDay(time)}</time>
          ${entities.map((entity) => html`<span class="tag">${entity}</span>`)}
          ${details.map((name) => html`<span>${words.facts.details[name]} ${fact[name]}</span>`)}
          ${withheld && html`<span class="tag warning">${PAGE_PHRASES[language].given.never}</span>`}
          ${replacedBy && html`<a class="tag warning" href=${linkTo('memories', { ref: replacedBy })}>${words.flags.replaced}</a>`}
        </span>
        <span class="text">${statement}</span>
        ${open && html`<span class="text">${PAGE_PHRASES[language].open} ${open}</span>`}
        ${quote && html`<a class="hint" href=${linkTo('memories', { ref })}>“${quote}”</a>`}
      </div>
      ${h(EraseFact, { id })}
    </li>
  `
}

export const factList = (facts: FactView[]): JSX.Element =>
  html`<ul class="entries">
    ${facts.map((fact) => h(Fact, { key: fact.id, fact }))}
  </ul>`
