import { h, type JSX } from 'preact'
import type { Source } from '../../../src/model/entry.ts'
import { endOfDay, startOfDay } from '../../../src/model/time.ts'
import { api } from '../../api.ts'
import { Choice, field, WorkspaceChoice } from '../../components/fields.ts'
import { formatDay } from '../../../src/wording/format.ts'
import { nameOfSession, timeAt } from '../../format.ts'
import { html, valueOf } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'
import type { Params } from '../../address.ts'
import { change } from '../../route.ts'

const SESSIONS = 50

const periodOf = ({ from, to }: Params): { from?: string; to?: string } => ({
  from: from && timeAt(startOfDay, from),
  to: to && timeAt(endOfDay, to),
})

interface Range {
  workspace?: string
  session?: string
  source?: Source
  from?: string
  to?: string
}

/** The filters as the routes take them. A role narrows further than any kind. */
export function queryOf({ workspace, session, role, kind, from, to }: Params): Range & { speechOnly: boolean } {
  const source = (role as Source | undefined) ?? (kind === 'note' || kind === 'tool' ? kind : undefined)
  return { workspace, session, ...periodOf({ from, to }), source, speechOnly: kind === 'speech' }
}

export function Filters({ params }: { params: Params }): JSX.Element {
  const { words } = usePanel()
  const { memories, sources } = words
  const sessions = useRead(api.sessions, { workspace: params.workspace, limit: SESSIONS }).data?.sessions ?? []
  const set =
    (name: string, cleared?: string) =>
    (value: string): void =>
      change({ [name]: value, cursor: undefined, ...(cleared && { [cleared]: undefined }) })
  const date = (name: 'from' | 'to'): JSX.Element =>
    field(
      memories[name],
      html`<input type="date" value=${params[name] ?? ''} onChange=${(event: Event) => set(name)(valueOf(event))} />`,
    )
  const type = (event: Event): void => change({ q: valueOf(event), cursor: undefined }, { typing: true })

  return html`
    <input
      class="search"
      type="search"
      aria-label=${memories.search}
      placeholder=${memories.search}
      value=${params.q ?? ''}
      onInput=${type}
    />
    <div class="filters">
      ${h(WorkspaceChoice, { value: params.workspace, onChange: set('workspace', 'session') })}
      ${h(Choice, {
        label: words.session,
        value: params.session,
        onChange: set('session'),
        options: [
          ['', memories.any],
          ...sessions.map(({ id, title, digest }): [string, string] => [
            id,
            `${formatDay(digest.period.from)} ${nameOfSession({ title, digest }, words)}`,
          ]),
        ],
      })}
      ${h(Choice, {
        label: memories.role,
        value: params.role,
        onChange: set('role', 'kind'),
        options: [
          ['', memories.any],
          ['user', sources.user],
          ['assistant', sources.assistant],
        ],
      })}
      ${h(Choice, {
        label: memories.kind,
        value: params.kind,
        onChange: set('kind', 'role'),
        options: [
          ['', memories.any],
          ['speech', memories.noTools],
          ['note', sources.note],
          ['tool', sources.tool],
        ],
      })}
      ${date('from')} ${date('to')}
    </div>
  `
}
