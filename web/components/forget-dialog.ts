import { h, type JSX } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import type { ForgetPreview, Forgotten } from '../../lib/memory.ts'
import { api, post } from '../api.ts'
import { html } from '../html.ts'
import { useLoad } from '../load.ts'
import { type Selection, usePanel } from '../panel.ts'
import { change } from '../route.ts'
import { EntryRow, tickBox } from './entry.ts'
import { empty, loaded } from './frames.ts'

async function forget(selection: Selection, repeats: string[]): Promise<Forgotten> {
  if (selection.ids) return post(api.forget, { ids: [...selection.ids, ...repeats] })
  const { erased } = repeats.length > 0 ? await post(api.forget, { ids: repeats }) : { erased: 0 }
  const range = await post(api.forget, selection)
  return { ...range, erased: range.erased + erased }
}

export function ForgetDialog({ selection, onClose }: { selection: Selection; onClose: () => void }): JSX.Element {
  const { words, act } = usePanel()
  const dialog = useRef<HTMLDialogElement>(null)
  const [repeats, setRepeats] = useState<string[]>([])
  const [isErasing, setErasing] = useState(false)
  const preview = useLoad('', () => post(api.forget.preview, selection))
  const count = (preview.data?.count ?? 0) + repeats.length
  const close = (): void => dialog.current?.close()
  useEffect(() => dialog.current!.showModal(), [])

  async function confirm(): Promise<void> {
    setErasing(true)
    // The reader must not ask again for what is about to go.
    change({ ref: undefined, offset: undefined }, { typing: true })
    await act(forget(selection, repeats), ({ erased, scrubbed }) => words.forget.done(erased, scrubbed))
    close()
  }

  const contents = ({ count: chosen, sample, related }: ForgetPreview): JSX.Element => html`
    ${chosen === 0 && empty(words.forget.nothing)}
    <ul class="entries">
      ${sample.map((entry) => h(EntryRow, { entry }))}
    </ul>
    ${chosen > sample.length && html`<p class="hint">${words.forget.more(chosen - sample.length)}</p>`}
    ${
      related.length > 0 &&
      html`
        <h3>${words.forget.repeats}</h3>
        <ul class="entries">
          ${related.map((entry) => h(EntryRow, { entry, before: tickBox(entry, repeats, setRepeats) }))}
        </ul>
      `
    }
  `

  return html`
    <dialog ref=${dialog} aria-labelledby="forget-title" onClose=${onClose}>
      <h2 id="forget-title">${words.forget.title}</h2>
      <div class="scroll" tabindex="0" role="group" aria-label=${words.forget.title}>${loaded(preview, contents)}</div>
      <p class="hint">${words.forget.beyondReach}</p>
      <div class="actions end">
        <button autofocus onClick=${close}>${words.cancel}</button>
        <button class="danger solid" disabled=${count === 0 || isErasing} onClick=${confirm}>
          ${isErasing ? words.working : words.forget.confirm(count)}
        </button>
      </div>
    </dialog>
  `
}
