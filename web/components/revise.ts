import { h, type JSX } from 'preact'
import { useEffect, useRef } from 'preact/hooks'
import type { EntryView, Remembered } from '../../lib/memory.ts'
import { api, post } from '../api.ts'
import { lastDayOf, sentences, startOfDay } from '../format.ts'
import { html } from '../html.ts'
import type { Words } from '../locales/en.ts'
import { usePanel } from '../panel.ts'
import { type Fields, Form } from './actions.ts'
import { markOrAsk } from './mark-dialog.ts'
import type { Tick } from './sentences.ts'
import { field } from './fields.ts'

/** What became of a note, where that is more than being saved. */
export const outcomeOfNote =
  ({ saved, notes }: Words) =>
  ({ record, overflow, excluded }: Remembered): string =>
    sentences(
      saved,
      record.expired && notes.alreadyExpired,
      record.neverInject && notes.stillHidden,
      overflow.length > 0 && notes.overflow(overflow.length),
      excluded && notes.inExcluded,
    )

interface Props {
  entry: Omit<EntryView, 'text'>
  /** The line that is wrong, if it is not the whole entry. */
  passage?: string
  start: string
  onDone: () => void
}

export function Revise({ entry, passage, start, onDone }: Props): JSX.Element {
  const { id: ref, note } = entry
  const panel = usePanel()
  const { words } = panel
  const box = useRef<HTMLTextAreaElement>(null)
  useEffect(() => {
    box.current!.focus()
    // The button that opened this is drawn again only once this has gone.
    return () => void setTimeout(() => document.querySelector<HTMLElement>(`[data-revises="${entry.ref}"]`)?.focus())
  }, [])
  function cancelOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.isComposing) return
    event.stopPropagation()
    onDone()
  }
  const lastDay = note?.expiresAt ? lastDayOf(note.expiresAt) : ''

  async function run({ text = '', expiresAt: day = '' }: Fields): Promise<string | null> {
    const expiresAt = day === lastDay ? undefined : day ? startOfDay(day, 1) : null
    async function save(ticks: Tick[]): Promise<string> {
      const outcome = outcomeOfNote(words)(await post(api.correct, { ref, passage, text, expiresAt, ticks }))
      onDone()
      return sentences(outcome, words.stillInContext)
    }
    const preview = await post(api.mark.preview, { ref, mark: 'retracted', passage, text })
    return markOrAsk(panel, { kind: 'correction', preview, run: save })
  }
  return h(
    Form,
    { run },
    html`
      ${field(words.reader.correction, html`<textarea ref=${box} name="text" rows="3" defaultValue=${start} onKeyDown=${cancelOnEscape} />`)}
      <div class="filters">
        ${note && field(words.notes.expires, html`<input type="date" name="expiresAt" defaultValue=${lastDay} />`)}
        <button class="solid">${words.save}</button>
        <button type="button" onClick=${onDone}>${words.cancel}</button>
      </div>
    `,
  )
}

/** Starting from part of a text would drop the rest of it without anyone noticing. */
export const wholeText = ({ text, chars }: EntryView): string => (text.length === chars ? text : '')
