import { h, type JSX } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { EntryView, Page } from '../../../src/api/results.ts'
import { api } from '../../api.ts'
import { Action } from '../../components/actions.ts'
import { EntryRow, placeOf, tickBox } from '../../components/entry.ts'
import { empty, loaded } from '../../components/frames.ts'
import { hidePhrase } from '../../components/mark-dialog.ts'
import { Pager } from '../../components/pager.ts'
import { html } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'
import type { Params } from '../../address.ts'
import { linkWith } from '../../route.ts'
import { Filters, queryOf } from './filters.ts'
import { Reader } from './reader.ts'

const PAGE = 40

export function Memories({ params }: { params: Params }): JSX.Element {
  const panel = usePanel()
  const { words, forget, forgettings } = panel
  const { memories } = words
  const { q, ref, cursor } = params
  const text = q?.trim()
  const { speechOnly, ...range } = queryOf(params)
  // Ticks outlast a search, so that entries can be gathered from several.
  const [ids, setTicked] = useState<string[]>([])
  useEffect(() => setTicked([]), [forgettings])
  const page = useRead(text ? api.search : api.recent, {
    ...range,
    speechOnly,
    q,
    cursor,
    limit: PAGE,
    typing: true,
  })

  // A range can be forgotten only when the list shows all of it.
  const isNarrowed = Object.values(range).some(Boolean)
  const isWholeRange = isNarrowed && !text && !speechOnly
  const isFiltered = isNarrowed || !!text || speechOnly

  const row = (entry: EntryView): JSX.Element =>
    h(EntryRow, {
      key: entry.id,
      entry,
      href: linkWith(placeOf(entry)),
      isCurrent: entry.ref === ref,
      before: tickBox(entry.id, entry.text, ids, setTicked),
    })

  const list = ({ records, cursor: next, isCut }: Page<EntryView> & { isCut?: boolean }): JSX.Element => html`
    <div class="actions bar">
      ${records.length > 0 && html`<button onClick=${() => setTicked([...new Set([...ids, ...records.map(({ id }) => id)])])}>${memories.selectAll}</button>`}
      ${
        ids.length > 0 &&
        html`<button onClick=${() => setTicked([])}>${memories.selectNone}</button>
          <button class="danger" onClick=${() => forget({ ids })}>${memories.forgetSelected(ids.length)}</button>`
      }
      ${isWholeRange && records.length > 0 && html`<button class="danger" onClick=${() => forget(range)}>${memories.forgetRange}</button>`}
    </div>
    ${records.length === 0 && !cursor && page.isCurrent && empty(isFiltered ? memories.noMatch : words.firstUse(panel.health?.autoCapture))}
    <ul class="entries">
      ${records.map(row)}
    </ul>
    ${isCut && empty(memories.cut)} ${h(Pager, { cursor, next, isEmpty: page.isCurrent && records.length === 0 })}
  `

  return html`
    ${h(Filters, { params })}
    ${
      text &&
      !speechOnly &&
      html`<div class="actions">
        ${h(Action, { label: memories.hideContaining(text), style: 'quiet', run: () => hidePhrase(panel, text) })}
        <button class="quiet danger" onClick=${() => forget({ ...range, containing: text })}>
          ${memories.forgetContaining(text)}
        </button>
      </div>`
    }
    <div class="split ${ref ? 'open' : ''}">
      <section class="card flush" aria-label=${words.views.memories}>${loaded(page, list)}</section>
      ${ref && h(Reader, { key: ref, name: ref, offset: params.offset, find: params.find })}
    </div>
  `
}
