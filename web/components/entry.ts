import { type ComponentChildren, h, type JSX } from 'preact'
import type { EntryView, Highlighted, SearchHit } from '../../src/api/results.ts'
import { listedText } from '../../src/text/terminal.ts'
import { flagsOf, tagsOf } from '../../src/wording/flags.ts'
import type { Query } from '../api.ts'
import { formatTime } from '../../src/wording/format.ts'
import { html } from '../html.ts'
import type { Words } from '../locales/en.ts'
import { usePanel } from '../panel.ts'
import { linkTo } from '../address.ts'

export const highlight = (parts: Highlighted): ComponentChildren =>
  parts.map((part, at) => (at % 2 === 1 ? html`<mark>${part}</mark>` : part))

/** The reader's parameters for an entry. A hit is opened where its words are. */
export const placeOf = (entry: EntryView | SearchHit): Query => ({
  ref: entry.ref,
  offset: undefined,
  find: 'why' in entry ? entry.why.words.join(' ') : undefined,
})

export const linkToEntry = (entry: EntryView | SearchHit): string => linkTo('memories', placeOf(entry))

export const speakerIn = ({ authors, sources }: Words, { note, source }: Pick<EntryView, 'note' | 'source'>): string =>
  note ? authors[note.author] : sources[source]

export const quotationBy = (
  { sources }: Words,
  { source, text }: { source: EntryView['source']; text: string },
): string => `${sources[source]}: “${text}”`

/** `place` is shown instead of the workspace. */
export function EntryFacts({ entry, place }: { entry: Omit<EntryView, 'text'>; place?: string | null }): JSX.Element {
  const { words, language } = usePanel()
  const tags = [
    ...tagsOf(entry, language, { pinned: words.flags.pinned, slots: words.slots }),
    ...(entry.note?.tags ?? []),
  ]
  return html`
    <span class="facts">
      <b class="source ${entry.source}">${speakerIn(words, entry)}</b>
      <time datetime=${entry.at}>${formatTime(entry.time)}</time>
      <span>${place ?? entry.workspaceLabel ?? words.allWorkspaces}</span>
      ${tags.map((tag) => html`<span class="tag">${tag}</span>`)}
      ${flagsOf(entry).map((flag) => html`<span class="tag warning">${words.flags[flag]}</span>`)}
    </span>
  `
}

interface RowProps {
  entry: EntryView | SearchHit
  href: string
  isCurrent?: boolean
  before?: ComponentChildren
  below?: ComponentChildren
}

export function EntryRow({ entry, href, isCurrent, before, below }: RowProps): JSX.Element {
  const text = 'excerpt' in entry ? highlight(entry.highlighted) : listedText(entry.text)
  const body = [h(EntryFacts, { entry }), html`<span class="text">${text}</span>`, below]
  return html`
    <li class="entry ${entry.source} ${isCurrent ? 'current' : ''}">
      ${before} <a class="body" href=${href}>${body}</a>
    </li>
  `
}

/** A box that adds an entry to a set of ids, or takes it out. */
export function tickBox(id: string, label: string, ids: string[], onChange: (ids: string[]) => void): JSX.Element {
  const isTicked = ids.includes(id)
  const toggle = (): void => onChange(isTicked ? ids.filter((other) => other !== id) : [...ids, id])
  return html`<input type="checkbox" aria-label=${label.slice(0, 60)} checked=${isTicked} onChange=${toggle} />`
}
