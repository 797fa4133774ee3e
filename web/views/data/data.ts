import { h, type JSX } from 'preact'
import type { WorkspaceView } from '../../../lib/memory.ts'
import { api, post, type ReplyOf } from '../../api.ts'
import { card, empty, loaded } from '../../components/frames.ts'
import { html, valueOf } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'
import { Secrets } from './secrets.ts'
import { Transfer } from './transfer.ts'

function Workspace({ path: workspace, label, entries, excluded }: WorkspaceView): JSX.Element {
  const { words, act, forget } = usePanel()
  const rename = (event: Event): Promise<boolean> =>
    act(post(api.workspaces.label, { workspace, label: valueOf(event) }))
  const toggle = (): Promise<boolean> => act(post(api.workspaces.recording, { workspace, on: excluded }))
  return html`
    <li class="entry workspace">
      <input
        aria-label=${words.data.labelOf(workspace)}
        key=${label}
        defaultValue=${label}
        maxlength="80"
        onChange=${rename}
      />
      <span class="body facts"><code>${workspace}</code>${words.data.entries(entries)}</span>
      <label class="check"><input type="checkbox" checked=${!excluded} onChange=${toggle} />${words.data.record}</label>
      <button class="quiet danger" onClick=${() => forget({ workspace })}>${words.forget.action}</button>
    </li>
  `
}

function Settings({ config }: ReplyOf<typeof api.config.$get>): JSX.Element {
  const { data } = usePanel().words
  const sent = [config.embeddings && data.sendsTo(config.embeddings.url), config.facts && data.sendsForFacts].filter(
    Boolean,
  )
  return html`
    <p class=${sent.length > 0 ? 'problem' : 'hint'}>${sent.join(' ') || data.sendsNothing}</p>
    <dl class="settings">
      ${Object.entries(config).map(
        ([key, value]) =>
          html`<dt>${key}</dt>
            <dd>${typeof value === 'string' ? value : JSON.stringify(value)}</dd>`,
      )}
    </dl>
    <p class="hint">${data.howToConfigure}</p>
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
  return html`
    ${h(Secrets, {})} ${h(Transfer, {})} ${card(data.workspaces, workspaces)}
    ${card(
      data.config,
      loaded(useRead(api.config), (reply) => h(Settings, reply)),
    )}
  `
}
