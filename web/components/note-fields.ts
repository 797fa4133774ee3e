// Where a note holds, when it is shown, and until when.
import { h, type JSX } from 'preact'
import type { EntryView } from '../../src/api/results.ts'
import type { Slot } from '../../src/model/entry.ts'
import { endOfDay } from '../../src/model/time.ts'
import { formatLastDay } from '../../src/wording/format.ts'
import { timeAt } from '../format.ts'
import { html } from '../html.ts'
import { usePanel } from '../panel.ts'
import type { Fields } from './actions.ts'
import { Choice, field, WorkspaceChoice } from './fields.ts'

type Placed = Pick<EntryView, 'workspace'> & Partial<Pick<EntryView, 'pinned' | 'note'>>

interface Placement {
  workspace: string | null
  slot: Slot | null
  pinned: boolean
  /** Undefined if it is as it was. */
  expiresAt?: string | null
}

const lastDayIn = ({ note }: Placed): string => (note?.expiresAt ? formatLastDay(note.expiresAt) : '')

export function NoteFields(placed: Placed): JSX.Element {
  const { notes, slots } = usePanel().words
  const options: [string, string][] = [
    ['', notes.ordinary],
    ['pinned', notes.always],
    ...Object.entries(slots).map(([slot, name]): [string, string] => [slot, `${notes.always}: ${name}`]),
  ]
  return html`
    ${h(WorkspaceChoice, { name: 'workspace', label: notes.holdsIn, value: placed.workspace ?? '' })}
    ${h(Choice, { name: 'place', label: notes.shown, options, value: placed.note?.slot ?? (placed.pinned ? 'pinned' : '') })}
    ${field(notes.expires, html`<input type="date" name="expiresAt" defaultValue=${lastDayIn(placed)} />`)}
  `
}

export const placementIn = ({ workspace, place, expiresAt: day = '' }: Fields, before: Placed): Placement => ({
  workspace: workspace || null,
  slot: (place !== 'pinned' && (place as Slot)) || null,
  pinned: place === 'pinned',
  expiresAt: day === lastDayIn(before) ? undefined : day ? timeAt(endOfDay, day) : null,
})
