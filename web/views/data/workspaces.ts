import { h, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import { PROJECT_PHRASES } from '../../../src/wording/workspaces.ts'
import type { Move, WorkspaceView } from '../../../src/api/results.ts'
import { LIMITS } from '../../../src/model/limits.ts'
import { sentences } from '../../../src/wording/format.ts'
import { api, post } from '../../api.ts'
import { Action, type Fields, Form, Switch } from '../../components/actions.ts'
import { field } from '../../components/fields.ts'
import { card, empty, loaded } from '../../components/frames.ts'
import { html, valueOf } from '../../html.ts'
import { useLoad, useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'
import { useTask } from '../../task.ts'

function MovePreview({ from, to }: { from: string; to: string }): JSX.Element {
  const { data } = usePanel().words
  const side = ({ label, entries }: Move['from']): string => `${label} (${data.entries(entries)})`
  return html`${loaded(
    useLoad(to, () => post(api.workspaces.move.preview, { from, to })),
    (move) => html`
      <p>
        ${sentences(data.movePreview(side(move.from), side(move.to)), move.excluded && data.moveExcluded, !move.to.exists && data.moveMissing)}
      </p>
    `,
  )}`
}

interface JoinProps {
  from: string
  others: WorkspaceView[]
  start: string
  onDone: () => void
}

function Join({ from, others, start, onDone }: JoinProps): JSX.Element {
  const { words } = usePanel()
  const { data } = words
  const [target, setTarget] = useState(start)
  async function run({ to = '' }: Fields): Promise<string> {
    await post(api.workspaces.move, { from, to: to.trim() })
    onDone()
    return data.moved
  }
  const input = html`<input
    name="to"
    list="workspaces"
    value=${target}
    onInput=${(event: Event) => setTarget(valueOf(event))}
  />`
  return h(
    Form,
    { run },
    html`
      ${field(data.moveTo, input)}
      <datalist id="workspaces">
        ${others.map(({ path, label }) => html`<option value=${path}>${label}</option>`)}
      </datalist>
      ${target.trim() && h(MovePreview, { from, to: target.trim() })}
      <div class="actions">
        <button class="solid">${data.move}</button>
        <button type="button" onClick=${onDone}>${words.cancel}</button>
      </div>
    `,
  )
}

function Workspace({ view, others }: { view: WorkspaceView; others: WorkspaceView[] }): JSX.Element {
  const {
    path: workspace,
    label,
    entries,
    excluded,
    labelledInConfig,
    gone,
    joined,
    alike,
    takesClones,
    pausedWith,
  } = view
  const { words, language, report, forget } = usePanel()
  const { data } = words
  const [joining, setJoining] = useState<string>()
  const renaming = useTask((text: string) => post(api.workspaces.label, { workspace, label: text }), report)
  const record = (on: boolean): Promise<string> =>
    post(api.workspaces.recording, { workspace, on }).then(() => (on ? data.included : data.excluded))
  const folder = ({ path, entries: count, doubtful }: WorkspaceView['joined'][0]): JSX.Element => html`
    <p class="facts">
      ${data.also}<code>${path}</code>${data.entries(count)}
      ${doubtful && [html`<span class="tag warning">${data.secondLook}</span>`, h(Action, { label: data.confirmJoin, style: 'quiet', run: () => post(api.workspaces.confirm, { path }) })]}
      ${h(Action, { label: data.separate, style: 'quiet', run: () => post(api.workspaces.separate, { path }).then(() => data.separated) })}
    </p>
  `
  const offer = (path: string): JSX.Element =>
    html`<p class="facts">
      ${data.alike}<code>${path}</code><button class="quiet" onClick=${() => setJoining(path)}>${data.joinIt}</button>
    </p>`
  return html`
    <li class="entry">
      <div class="body">
        <div class="actions workspace">
          <input
            aria-label=${data.labelOf(workspace)}
            key=${label}
            defaultValue=${label}
            maxlength=${LIMITS.labelChars}
            disabled=${labelledInConfig}
            onChange=${(event: Event) => renaming.start(valueOf(event))}
          />
          <span class="facts">
            <code>${workspace}</code>${data.entries(entries)}
            ${labelledInConfig && html`<span class="tag">${data.labelledInConfig}</span>`}
            ${gone && html`<span class="tag warning">${data.gone}</span>`}
          </span>
          ${h(Switch, { label: data.record, isOn: !excluded, run: record })}
          <button class="quiet" onClick=${() => setJoining('')}>${data.moveOrJoin}</button>
          <button class="quiet danger" onClick=${() => forget({ workspace })}>${words.forget.action}</button>
        </div>
        ${pausedWith && html`<p class="hint">${PROJECT_PHRASES[language].pausedWith(pausedWith)}</p>`}
        ${takesClones && html`<p class="facts">${data.takesClones}${h(Action, { label: data.stopClones, style: 'quiet', run: () => post(api.workspaces.clones.stop, { workspace }) })}</p>`}
        ${joined.map(folder)} ${alike.map(offer)}
        ${joining !== undefined && h(Join, { key: joining, from: workspace, others, start: joining, onDone: () => setJoining(undefined) })}
      </div>
    </li>
  `
}

export function Workspaces(): JSX.Element {
  const { data } = usePanel().words
  const list = loaded(useRead(api.workspaces), ({ workspaces }) =>
    workspaces.length > 0
      ? html`<ul class="entries">
          ${workspaces.map((view) => h(Workspace, { key: view.path, view, others: workspaces.filter((other) => other !== view) }))}
        </ul>`
      : empty(data.noWorkspaces),
  )
  return card(data.workspaces, list)
}
