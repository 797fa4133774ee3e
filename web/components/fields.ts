import { type ComponentChildren, h, type JSX } from 'preact'
import { api } from '../api.ts'
import { html, valueOf } from '../html.ts'
import { useRead } from '../load.ts'
import { usePanel } from '../panel.ts'

export const field = (label: string, control: ComponentChildren): JSX.Element =>
  html`<label class="field"><span>${label}</span>${control}</label>`

export interface ChoiceProps {
  label: string
  options: [value: string, text: string][]
  /** With `onChange` it follows `value`; with `name` it is part of a form. */
  value?: string
  onChange?: (value: string) => void
  name?: string
}

export function Choice({ label, options, value = '', onChange, name }: ChoiceProps): JSX.Element {
  // A link may name a value that the list lacks, and the filter in force must show.
  const all = options.some(([option]) => option === value) ? options : [...options, [value, value]]
  return field(
    label,
    html`
      <select name=${name} value=${onChange && value} onChange=${(event: Event) => onChange?.(valueOf(event))}>
        ${all.map(([option, text]) => html`<option value=${option}>${text}</option>`)}
      </select>
    `,
  )
}

type WorkspaceProps = Omit<ChoiceProps, 'label' | 'options'> & { isRequired?: boolean }

export function WorkspaceChoice({ isRequired, ...props }: WorkspaceProps): JSX.Element {
  const { words } = usePanel()
  const workspaces = useRead(api.workspaces).data?.workspaces ?? []
  const options = workspaces.map(({ path, label }): [string, string] => [path, label])
  if (!isRequired) options.unshift(['', words.allWorkspaces])
  return h(Choice, { ...props, label: words.workspace, options })
}
