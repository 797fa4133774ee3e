import { type ComponentChildren, h, type JSX } from 'preact'
import type { EntryView, SearchHit } from '../../lib/memory.ts'
import { withoutControlCodes } from '../../src/text/terminal.ts'
import { timeOf } from '../format.ts'
import { html } from '../html.ts'
import { usePanel } from '../panel.ts'
import { highlight } from './highlight.ts'

const LISTED_CHARS = 400

export function EntryFacts({ entry }: { entry: EntryView }): JSX.Element {
  const { words } = usePanel()
  const { note } = entry
  const warnings = (
    [entry.replaced ? 'replaced' : 'supersededBy', 'retracted', 'expired', 'neverInject', 'truncated'] as const
  ).filter((flag) => entry[flag])
  const tags = [
    entry.tool,
    note?.slot && words.slots[note.slot],
    entry.pinned && words.flags.pinned,
    ...(note?.tags ?? []),
  ]
  return html`
    <span class="facts">
      <b class="source ${entry.source}">${note ? words.authors[note.author] : words.sources[entry.source]}</b>
      <time datetime=${entry.at}>${timeOf(entry.time)}</time>
      <span>${entry.workspaceLabel ?? words.allWorkspaces}</span>
      ${tags.map((tag) => tag && html`<span class="tag">${tag}</span>`)}
      ${warnings.map((flag) => html`<span class="tag warning">${words.flags[flag]}</span>`)}
    </span>
  `
}

interface RowProps {
  entry: (EntryView | SearchHit) & { passage?: string }
  href?: string
  isCurrent?: boolean
  before?: ComponentChildren
  after?: ComponentChildren
}

export function EntryRow({ entry, href, isCurrent, before, after }: RowProps): JSX.Element {
  const text =
    'excerpt' in entry
      ? highlight(entry.excerpt, entry.why.words)
      : (entry.passage ?? withoutControlCodes(entry.text).slice(0, LISTED_CHARS))
  const body = [h(EntryFacts, { entry }), html`<span class="text">${text}</span>`]
  return html`
    <li class="entry ${entry.source} ${isCurrent ? 'current' : ''}">
      ${before} ${href ? html`<a class="body" href=${href}>${body}</a>` : html`<div class="body">${body}</div>`}
      ${after}
    </li>
  `
}

/** A box that adds an entry to a set of ids, or takes it out. */
export function tickBox(entry: EntryView, ids: string[], onChange: (ids: string[]) => void): JSX.Element {
  const isTicked = ids.includes(entry.id)
  const toggle = (): void => onChange(isTicked ? ids.filter((id) => id !== entry.id) : [...ids, entry.id])
  return html`<input type="checkbox" aria-label=${entry.text.slice(0, 60)} checked=${isTicked} onChange=${toggle} />`
}
