// The controls that change something. Each takes a function that may resolve to what the user is then told.
import type { ComponentChildren, JSX } from 'preact'
import { useRef } from 'preact/hooks'
import { message, ofField, say } from '../../src/errors/message.ts'
import { ApiError } from '../api.ts'
import { html } from '../html.ts'
import { usePanel } from '../panel.ts'
import { onPress } from '../press.ts'
import { type Task, useTask } from '../task.ts'

/** A string is shown as it is, and null not at all; anything else as "Saved." */
type Run<Input> = (input: Input) => Promise<unknown>

export type Fields = Record<string, string | undefined>

function useAction<Input>(run: Run<Input>): Task<Input, unknown> {
  const { report } = usePanel()
  return useTask(run, report)
}

export function Action({
  label,
  run,
  style = '',
}: {
  label: ComponentChildren
  run: Run<void>
  style?: string
}): JSX.Element {
  const { start, isRunning } = useAction(run)
  // Not `disabled`, which would take the keyboard's focus away.
  return html`<button type="button" class=${style} aria-disabled=${isRunning} onClick=${onPress(start)}>
    ${label}
  </button>`
}

export function Switch({
  label,
  isOn,
  run,
  style = 'check',
}: {
  label: ComponentChildren
  isOn: boolean
  run: Run<boolean>
  style?: string
}): JSX.Element {
  const { start } = useAction(run)
  return html`<label class=${style}
    ><input type="checkbox" checked=${isOn} onChange=${() => start(!isOn)} />${label}</label
  >`
}

interface FormProps {
  /** The fields include the button that was pressed, if it has a name. */
  run: Run<Fields>
  style?: string
  /** For a form that adds something: the text fields to empty after it has. */
  clears?: string[]
  children?: ComponentChildren
}

/** Its fields are left to the browser, so no reload changes them. A failure is shown in it, by their labels. */
export function Form({ run, style = 'stack', clears = [], children }: FormProps): JSX.Element {
  const { language, report } = usePanel()
  const form = useRef<HTMLFormElement>(null)
  const control = (name: string): HTMLInputElement | null =>
    form.current?.elements.namedItem(name) as HTMLInputElement | null
  async function check(fields: Fields): Promise<unknown> {
    // A half-typed date or number is sent as an empty one.
    const unfinished = Object.keys(fields).find((name) => control(name)?.validity?.badInput)
    if (unfinished) throw new ApiError(400, ofField(unfinished, message('wrongForm')))
    return run(fields)
  }
  const { start, failure } = useTask(check, (outcome) => {
    if (outcome.failure) return
    for (const name of clears) if (control(name)) control(name)!.value = ''
    report(outcome)
  })
  function submit(event: SubmitEvent): void {
    event.preventDefault()
    start(Object.fromEntries(new FormData(form.current!, event.submitter)) as Fields)
  }
  const labelOf = (field: string): string =>
    [field, ...field.split('.')].map((name) => control(name)?.labels?.[0]?.firstChild?.textContent).find(Boolean) ??
    field
  // The browser's own complaints would be in its language, not the panel's.
  return html`
    <form ref=${form} class=${style} novalidate onSubmit=${submit}>
      ${children} ${failure && html`<p class="problem" role="alert">${say(failure, language, labelOf)}</p>`}
    </form>
  `
}
