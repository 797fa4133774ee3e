import { h, type JSX } from 'preact'
import type { Quote, SessionView } from '../../src/api/results.ts'
import { api, post } from '../api.ts'
import { Switch } from '../components/actions.ts'
import { WorkspaceChoice } from '../components/fields.ts'
import { empty, loaded } from '../components/frames.ts'
import { Pager } from '../components/pager.ts'
import { formatTime } from '../../src/wording/format.ts'
import { html } from '../html.ts'
import { useRead } from '../load.ts'
import { usePanel } from '../panel.ts'
import { linkTo, type Params } from '../address.ts'
import { nameOfSession } from '../format.ts'
import { change } from '../route.ts'

function Session({ id, title, workspaceLabel, recording, handover, digest }: SessionView): JSX.Element {
  const { words, forget } = usePanel()
  const { sessions } = words
  const { period, messages, asked, outcome } = digest
  const reader = (ref?: string): string => linkTo('memories', { session: id, ref })
  // Without a title, the first request is the heading.
  const requests = asked.slice(title ? 0 : 1)
  const quote = ({ ref, text, mark }: Quote): JSX.Element =>
    html`<dd>
      <a class="quotation" href=${reader(ref)}>${text}</a
      >${mark && html` <span class="tag warning">${words.flags[mark]}</span>`}
    </dd>`
  return html`
    <article class="card turn">
      <header>
        <h2><a href=${reader(asked[0]?.ref)}>${nameOfSession({ title, digest }, words)}</a></h2>
        <span class="facts">
          <span>${workspaceLabel}</span>
          <time>${formatTime(period.from)}</time>
          <span>${sessions.messages(messages)}</span>
        </span>
      </header>
      <dl class="digest">
        ${requests.length > 0 && !handover && [html`<dt>${title ? sessions.asked : sessions.askedLater}</dt>`, requests.map(quote)]}
        ${
          handover &&
          html`<dt>${sessions.done}</dt>
            <dd>${handover.done}</dd>`
        }
        ${
          handover?.open &&
          html`<dt>${sessions.open}</dt>
            <dd>${handover.open}</dd>`
        }
        <dt>${sessions.ended}</dt>
        ${outcome ? quote(outcome) : html`<dd class="hint">${sessions.noOutcome}</dd>`}
      </dl>
      <div class="actions spread">
        ${
          recording === 'on' || recording === 'session'
            ? h(Switch, {
                label: words.data.record,
                isOn: recording === 'on',
                run: (on) => post(api.sessions.record, { id, on }),
              })
            : html`<span class="hint">${sessions.notRecorded[recording]}</span>`
        }
        <div class="actions tight">
          <a class="button quiet" href=${linkTo('turns', { session: id })}>${words.views.turns}</a>
          <button class="quiet danger" onClick=${() => forget({ session: id })}>${words.forget.action}</button>
        </div>
      </div>
    </article>
  `
}

export function Sessions({ params: { workspace, cursor } }: { params: Params }): JSX.Element {
  const { words, health } = usePanel()
  const page = useRead(api.sessions, { workspace, cursor })
  return html`
    <div class="filters">
      ${h(WorkspaceChoice, { value: workspace, onChange: (value) => change({ workspace: value, cursor: undefined }) })}
    </div>
    ${loaded(page, ({ sessions, cursor: next }) => [
      sessions.length === 0 &&
        html`<div class="card">
          ${empty(health?.autoCapture === false ? words.firstUse(false) : words.sessions.none)}
        </div>`,
      sessions.map((session) => h(Session, { ...session, key: session.id })),
      h(Pager, { cursor, next, isEmpty: page.isCurrent && sessions.length === 0 }),
    ])}
  `
}
