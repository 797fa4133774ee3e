import { h, type JSX } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import type { ForgetPreview, Forgotten } from '../../lib/memory.ts'
import { api, post } from '../api.ts'
import { sentences } from '../format.ts'
import { html } from '../html.ts'
import { useLoad } from '../load.ts'
import { type Selection, usePanel } from '../panel.ts'
import { change } from '../route.ts'
import { useTask } from '../task.ts'
import { EntryRow, tickBox } from './entry.ts'
import { empty, loaded } from './frames.ts'

const IDS_PER_REQUEST = 1000

/** `asOf` keeps whatever has arrived since the preview out of it. */
async function forget(selection: Selection, asOf: string, repeats: string[]): Promise<Forgotten> {
  const ids = [...(selection.ids ?? []), ...repeats]
  const results: Forgotten[] = []
  while (ids.length > 0) results.push(await post(api.forget, { ids: ids.splice(0, IDS_PER_REQUEST) }))
  if (!selection.ids) results.push(await post(api.forget, { ...selection, asOf }))
  return { ...results.at(-1)!, erased: results.reduce((sum, { erased }) => sum + erased, 0) }
}

interface Props {
  selection: Selection
  onDone: () => void
  onClose: () => void
}

export function ForgetDialog({ selection, onDone, onClose }: Props): JSX.Element {
  const { words, report, health } = usePanel()
  const dialog = useRef<HTMLDialogElement>(null)
  const [ticked, setRepeats] = useState<string[]>()
  const preview = useLoad('', () => post(api.forget.preview, selection))
  const repeats = ticked ?? preview.data?.related.filter((repeat) => repeat.ticked).map(({ id }) => id) ?? []
  const job = !preview.data && health?.jobs.find(({ name }) => name === 'search')
  const count = (preview.data?.count ?? 0) + repeats.length
  const close = (): void => dialog.current?.close()
  useEffect(() => dialog.current!.showModal(), [])

  async function erase(): Promise<string> {
    // The reader must not ask again for what is about to go.
    change({ ref: undefined, offset: undefined, find: undefined }, { typing: true })
    const { erased, scrubbed } = await forget(selection, preview.data!.asOf, repeats)
    onDone()
    return sentences(words.forget.done(erased, scrubbed), words.stillInContext)
  }
  const erasing = useTask(erase, (outcome) => {
    report(outcome)
    close()
  })

  const contents = ({ count: chosen, remedies, sample, related }: ForgetPreview): JSX.Element => html`
    ${remedies > 0 && html`<p class="problem">${words.forget.remedies(remedies)}</p>`}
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
          ${related.map((entry) => h(EntryRow, { entry, before: tickBox(entry.id, entry.text, repeats, setRepeats), after: html`<span class="facts"><span class="tag">${words.forget.reasons[entry.reason]}</span></span>` }))}
        </ul>
      `
    }
  `

  return html`
    <dialog ref=${dialog} aria-labelledby="forget-title" onClose=${onClose}>
      <h2 id="forget-title">${words.forget.title}</h2>
      <div class="scroll" tabindex="0" role="group" aria-label=${words.forget.title}>${loaded(preview, contents)}</div>
      ${job && html`<progress aria-label=${words.jobs.search} value=${job.done} max=${job.total} />`}
      <p class="hint">${sentences(words.forget.beyondReach, words.stillInContext)}</p>
      <div class="actions end">
        <button autofocus onClick=${close}>${words.cancel}</button>
        <button
          class="danger solid"
          disabled=${count === 0}
          aria-disabled=${erasing.isRunning}
          onClick=${erasing.start}
        >
          ${erasing.isRunning ? words.working : words.forget.confirm(count)}
        </button>
      </div>
    </dialog>
  `
}
