import { h, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { EntryView, Page } from '../../../lib/memory.ts'
import { api } from '../../api.ts'
import { EntryRow, tickBox } from '../../components/entry.ts'
import { empty, loaded } from '../../components/frames.ts'
import { html } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'
import { linkWith, type Params } from '../../route.ts'
import { Filters, periodOf, queryOf } from './filters.ts'
import { Reader } from './reader.ts'

const PAGE = 40

export function Memories({ params }: { params: Params }): JSX.Element {
  const { words, forget } = usePanel()
  const { memories } = words
  const { q, ref, cursor, workspace, session, from, to, role, kind } = params
  const [ticked, setTicked] = useState<string[]>([])
  const page = useRead(q?.trim() ? api.search : api.recent, {
    ...queryOf(params),
    q,
    cursor,
    limit: PAGE,
    typing: true,
  })

  // Only what is in view can be forgotten by a tick, and a range only when the list shows all of it.
  const ids = ticked.filter((id) => page.data?.records.some((entry) => entry.id === id))
  const isWholeRange = (workspace ?? session ?? from ?? to) !== undefined && (q ?? role ?? kind) === undefined
  const range = { workspace, session, ...periodOf(params) }
  const isFiltered = (q ?? role ?? kind ?? workspace ?? session ?? from ?? to) !== undefined

  const row = (entry: EntryView): JSX.Element =>
    h(EntryRow, {
      key: entry.id,
      entry,
      href: linkWith({ ref: entry.ref, offset: undefined }),
      isCurrent: entry.ref === ref,
      before: tickBox(entry, ids, setTicked),
    })

  const list = ({ records, cursor: next }: Page<EntryView>): JSX.Element =>
    records.length === 0
      ? empty(isFiltered ? memories.noMatch : words.overview.firstUse)
      : html`
          <div class="actions bar">
            <button onClick=${() => setTicked(ids.length > 0 ? [] : records.map(({ id }) => id))}>
              ${ids.length > 0 ? memories.selectNone : memories.selectAll}
            </button>
            <button class="danger" disabled=${ids.length === 0} onClick=${() => forget({ ids })}>
              ${memories.forgetSelected(ids.length)}
            </button>
            ${isWholeRange && html`<button class="danger" onClick=${() => forget(range)}>${memories.forgetRange}</button>`}
          </div>
          <ul class="entries">
            ${records.map(row)}
          </ul>
          <div class="actions pages">
            ${cursor && html`<a class="button" href=${linkWith({ cursor: undefined })}>${words.firstPage}</a>`}
            ${next && html`<a class="button" href=${linkWith({ cursor: next })} onClick=${() => scrollTo(0, 0)}>${words.nextPage}</a>`}
          </div>
        `

  return html`
    ${h(Filters, { params })}
    ${
      q?.trim() &&
      !(role ?? kind) &&
      html`<div class="actions">
        <button class="quiet danger" onClick=${() => forget({ ...range, containing: q.trim() })}>
          ${memories.forgetContaining(q.trim())}
        </button>
      </div>`
    }
    <div class="split ${ref ? 'open' : ''}">
      <section class="card flush" aria-label=${words.views.memories}>${loaded(page, list)}</section>
      ${ref && h(Reader, { key: ref, name: ref, offset: Number(params.offset ?? 0) })}
    </div>
  `
}
