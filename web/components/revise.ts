import { type ComponentChildren, h, type JSX } from 'preact'
import { useEffect, useRef } from 'preact/hooks'
import type { EntryView, Remembered } from '../../src/api/results.ts'
import { LIMITS } from '../../src/model/limits.ts'
import { sentences } from '../../src/wording/format.ts'
import { api, get, post } from '../api.ts'
import { html } from '../html.ts'
import { useLoad } from '../load.ts'
import type { Words } from '../locales/en.ts'
import { usePanel } from '../panel.ts'
import { type Fields, Form } from './actions.ts'
import { field } from './fields.ts'
import { loaded } from './frames.ts'
import { markOrAsk } from './mark-dialog.ts'
import { NoteFields, placementIn } from './note-fields.ts'
import type { Tick } from './sentences.ts'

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

interface EditorProps {
  /** The button that opened it has this as `data-revises`, and gets the focus back. */
  name: string
  label: string
  start: string
  run: (fields: Fields) => Promise<string | null>
  onDone: () => void
  children?: ComponentChildren
}

export function Editor({ name, label, start, run, onDone, children }: EditorProps): JSX.Element {
  const { words } = usePanel()
  const box = useRef<HTMLTextAreaElement>(null)
  useEffect(() => {
    box.current!.focus()
    // That button is drawn again only once this has gone.
    return () => void setTimeout(() => document.querySelector<HTMLElement>(`[data-revises="${name}"]`)?.focus())
  }, [])
  function cancelOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.isComposing) return
    event.stopPropagation()
    onDone()
  }
  return h(
    Form,
    { run },
    html`
      ${field(label, html`<textarea ref=${box} name="text" rows="3" defaultValue=${start} onKeyDown=${cancelOnEscape} />`)}
      <div class="filters">
        ${children}
        <button class="solid">${words.save}</button>
        <button type="button" onClick=${onDone}>${words.cancel}</button>
      </div>
    `,
  )
}

interface Props {
  entry: Omit<EntryView, 'text'>
  /** The line that is wrong, if it is not the whole entry, and the words to start from. */
  passage?: string
  start?: string
  onDone: () => void
}

export function Revise({ entry, passage, start, onDone }: Props): JSX.Element {
  const { id: ref, note, chars } = entry
  const panel = usePanel()
  const { words } = panel
  // A list has only the start of a long text, and saving that would drop the rest without anyone noticing.
  const text = useLoad(
    ref,
    async () =>
      start ?? (chars > LIMITS.noteChars ? '' : (await get(api.read, { ref, length: LIMITS.noteChars })).record.text),
  )

  async function run({ text: wording = '', ...fields }: Fields): Promise<string | null> {
    async function save(ticks: Tick[]): Promise<string> {
      const placement = note ? placementIn(fields, entry) : {}
      const outcome = outcomeOfNote(words)(
        await post(api.correct, { ref, passage, text: wording, ...placement, ticks }),
      )
      onDone()
      return sentences(outcome, words.stillInContext)
    }
    const preview = await post(api.mark.preview, { ref, mark: 'retracted', passage, text: wording })
    return markOrAsk(panel, { kind: 'correction', preview, run: save })
  }
  const editor = (whole: string): JSX.Element =>
    h(
      Editor,
      { name: entry.ref, label: words.reader.correction, start: whole, run, onDone },
      note && h(NoteFields, entry),
    )
  return html`${loaded(text, editor)}`
}
