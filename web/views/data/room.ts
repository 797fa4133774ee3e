// What takes the room, and the way to get it back.
import { h, type JSX } from 'preact'
import type { Source } from '../../../src/model/entry.ts'
import type { WorkspaceView } from '../../../src/api/results.ts'
import { DAY_MS, startOfDay } from '../../../src/model/time.ts'
import { api } from '../../api.ts'
import { type Fields, Form } from '../../components/actions.ts'
import { field, WorkspaceChoice } from '../../components/fields.ts'
import { card } from '../../components/frames.ts'
import { formatDay, formatSize } from '../../../src/wording/format.ts'
import { timeAt } from '../../format.ts'
import { html } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'

const OLD_MS = 30 * DAY_MS

export function Room(): JSX.Element | null {
  const { words, forget } = usePanel()
  const { data } = words
  const stats = useRead(api.stats).data
  const workspaces = useRead(api.workspaces).data?.workspaces
  if (!stats?.chars || !workspaces) return null
  const sources = Object.keys(words.sources) as Source[]
  const row = ({ path, label, chars }: WorkspaceView): JSX.Element => html`
    <tr key=${path}>
      <th scope="row">${label}</th>
      ${sources.map((source) => html`<td>${formatSize((stats.bytes * (chars[source] ?? 0)) / stats.chars)}</td>`)}
    </tr>
  `
  async function forgetTools({ workspace, before }: Fields): Promise<null> {
    forget({ source: 'tool', workspace: workspace || undefined, to: before ? timeAt(startOfDay, before) : undefined })
    return null
  }
  const choices = html`
    ${h(WorkspaceChoice, { name: 'workspace' })}
    ${field(data.before, html`<input type="date" name="before" defaultValue=${formatDay(Date.now() - OLD_MS)} />`)}
    <button class="danger">${data.forgetTools}</button>
  `
  const body = html`
    <table>
      <tr>
        <th scope="col">${words.workspace}</th>
        ${sources.map((source) => html`<th scope="col">${words.sources[source]}</th>`)}
      </tr>
      ${workspaces.map(row)}
    </table>
    <p class="hint">${data.roomPurpose}</p>
    ${h(Form, { style: 'filters', run: forgetTools }, choices)}
  `
  return card(data.room, body, html`<b>${formatSize(stats.bytes)}</b>`)
}
