import type { ComponentChildren, JSX } from 'preact'
import { useEffect, useRef } from 'preact/hooks'
import { html } from '../html.ts'
import { usePanel } from '../panel.ts'
import { useTask } from '../task.ts'

interface Props {
  title: string
  hint: string
  confirm: string
  isDangerous?: boolean
  isReady: boolean
  /** Resolves to what the user is then told. */
  run: () => Promise<string>
  onClose: () => void
  children?: ComponentChildren
}

/** Once it is confirmed it cannot be closed, since that would stop nothing. */
export function Dialog({ title, hint, confirm, isDangerous, isReady, run, onClose, children }: Props): JSX.Element {
  const { words, report } = usePanel()
  const dialog = useRef<HTMLDialogElement>(null)
  useEffect(() => dialog.current!.showModal(), [])
  const { start, isRunning } = useTask(run, (outcome) => {
    report(outcome)
    dialog.current?.close()
  })
  // A browser lets a second Escape close a dialog whose `cancel` was prevented, but not one whose key was.
  function holdOpen(event: KeyboardEvent): void {
    if (isRunning && event.key === 'Escape') event.preventDefault()
  }
  return html`
    <dialog ref=${dialog} aria-labelledby="dialog-title" onClose=${onClose} onKeyDown=${holdOpen}>
      <h2 id="dialog-title">${title}</h2>
      <div class="scroll" tabindex="0" role="group" aria-label=${title}>${children}</div>
      <p class="hint">${hint}</p>
      <div class="actions end">
        ${!isRunning && html`<button autofocus onClick=${() => dialog.current!.close()}>${words.cancel}</button>`}
        <button
          class=${isDangerous ? 'danger solid' : 'solid'}
          disabled=${!isReady}
          aria-disabled=${isRunning}
          onClick=${start}
        >
          ${isRunning ? words.working : confirm}
        </button>
      </div>
    </dialog>
  `
}
