import { h, type JSX } from 'preact'
import type { WorkspaceView } from '../../../lib/memory.ts'
import { api, post } from '../../api.ts'
import { Switch } from '../../components/actions.ts'
import { card, empty, loaded } from '../../components/frames.ts'
import { html, valueOf } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'
import { useTask } from '../../task.ts'
import { Secrets } from './secrets.ts'
import { Transfer } from './transfer.ts'

function Workspace({ path: workspace, label, entries, excluded, labelledInConfig }: WorkspaceView): JSX.Element {
  const { words, report, forget } = usePanel()
  const { data } = words
  const renaming = useTask((text: string) => post(api.workspaces.label, { workspace, label: text }), report)
  const record = (on: boolean): Promise<string> =>
    post(api.workspaces.recording, { workspace, on }).then(() => (on ? data.included : data.excluded))
  return html`
    <li class="entry workspace">
      <input
        aria-label=${data.labelOf(workspace)}
        key=${label}
        defaultValue=${label}
        maxlength="80"
        disabled=${labelledInConfig}
        onChange=${(event: Event) => renaming.start(valueOf(event))}
      />
      <span class="body facts">
        <code>${workspace}</code>${data.entries(entries)}
        ${labelledInConfig && html`<span class="tag">${data.labelledInConfig}</span>`}
      </span>
      ${h(Switch, { label: data.record, isOn: !excluded, run: record })}
      <button class="quiet danger" onClick=${() => forget({ workspace })}>${words.forget.action}</button>
    </li>
  `
}

export function Data(): JSX.Element {
  const { data } = usePanel().words
  const workspaces = loaded(useRead(api.workspaces), ({ workspaces: all }) =>
    all.length > 0
      ? html`<ul class="entries">
          ${all.map((view) => h(Workspace, { ...view, key: view.path }))}
        </ul>`
      : empty(data.noWorkspaces),
  )
  return html` ${h(Secrets, {})} ${h(Transfer, {})} ${card(data.workspaces, workspaces)} `
}
