// What waits for the user, each with its answers.
import { h, type JSX } from 'preact'
import type { Decision, ProjectLine } from '../../../src/api/results.ts'
import { PAGE_PHRASES } from '../../../src/wording/page.ts'
import { api, post } from '../../api.ts'
import { Action } from '../../components/actions.ts'
import { formatDay } from '../../../src/wording/format.ts'
import { quotationBy } from '../../components/entry.ts'
import { html } from '../../html.ts'
import { usePanel } from '../../panel.ts'

/** Names the project, as the page was asked for. */
export type Which = Partial<Record<'workspace' | 'session', string>>

export function Question({ decision, which }: { decision: Decision; which: Which }): JSX.Element {
  const { words, language } = usePanel()
  const phrases = PAGE_PHRASES[language]
  const { id, kind, lines, text, path } = decision
  const [yes, no] = words.project.answers[kind]
  const answer = (label: string, accept: boolean, keep?: string): JSX.Element =>
    h(Action, {
      label,
      style: accept ? '' : 'quiet',
      run: () => post(api.project.decide, { ...which, id, accept, keep }).then(() => phrases.decided),
    })
  const row = (line: ProjectLine): JSX.Element => html`
    <div class="actions spread">
      <p>
        ${kind === 'replace' ? html`<del>${line.text}</del>` : line.text || (line.said[0] && quotationBy(words, line.said[0]))}
        ${' '}<time class="hint">${formatDay(line.time)}</time>
        ${line.entry?.workspace === null && html`<span class="tag warning">${phrases.everywhere}</span>`}
      </p>
      ${kind === 'conflict' && answer(yes, true, line.id)}
    </div>
  `
  return html`
    <li class="question">
      <p class="hint">${phrases.asks[kind]}</p>
      ${kind !== 'replace' && (text ?? path) && html`<p>${text} <code class="hint">${path}</code></p>`}
      ${lines.map(row)} ${kind === 'replace' && html`<p><ins>${text}</ins></p>`}
      <div class="actions">${kind !== 'conflict' && yes && answer(yes, true)} ${answer(no, false)}</div>
    </li>
  `
}
