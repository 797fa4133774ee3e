import type { JSX } from 'preact'
import { useEffect, useRef } from 'preact/hooks'
import type { EntryView, Remembered } from '../../lib/memory.ts'
import { api, post } from '../api.ts'
import { html, onFields } from '../html.ts'
import type { Words } from '../locales/en.ts'
import { usePanel } from '../panel.ts'
import { field } from './fields.ts'

export const savedNote =
  (words: Words) =>
  ({ overflow }: Remembered): string =>
    overflow.length > 0 ? `${words.saved} ${words.notes.overflow(overflow.length)}` : words.saved

/** Writes a note that supersedes an entry and takes its place; the entry itself stays as it was. */
export function Revise({ entry, onDone }: { entry: EntryView; onDone: () => void }): JSX.Element {
  const { words, act } = usePanel()
  const box = useRef<HTMLTextAreaElement>(null)
  useEffect(() => box.current!.focus(), [])
  const { note, pinned, ref: replaces } = entry
  const save = onFields(async ({ text }) => {
    const place = {
      workspace: entry.workspace ?? undefined,
      slot: note?.slot ?? undefined,
      expiresAt: note?.expiresAt ?? undefined,
    }
    const rank = { pinned, importance: note?.importance, durable: note?.durable }
    if (await act(post(api.add, { text, replaces, ...place, ...rank }), savedNote(words))) onDone()
    return false
  })
  // Starting from part of a text would drop the rest of it without anyone noticing.
  const start = entry.text.length === entry.chars ? entry.text : ''
  return html`
    <form class="stack" onSubmit=${save}>
      ${field(words.reader.correction, html`<textarea ref=${box} name="text" rows="3" required defaultValue=${start} />`)}
      <div class="actions">
        <button class="solid">${words.save}</button>
        <button type="button" onClick=${onDone}>${words.cancel}</button>
      </div>
    </form>
  `
}
