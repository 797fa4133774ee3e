import { type ComponentChildren, h, type JSX } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { api } from '../api.ts'
import { html, valueOf } from '../html.ts'
import { useRead } from '../load.ts'
import { usePanel } from '../panel.ts'

export const field = (label: string, control: ComponentChildren): JSX.Element =>
  html`<label class="field"><span>${label}</span>${control}</label>`

export interface ChoiceProps {
  label: string
  options: [value: string, text: string][]
  /** With `onChange` it follows `value`; with `name` it is part of a form, and starts from that. */
  value?: string
  onChange?: (value: string) => void
  name?: string
  /** What to call a value that is not among the options. */
  unlisted?: string
}

export function Choice({ label, options, value: given = '', onChange, name, unlisted }: ChoiceProps): JSX.Element {
  // Held here, since the browser would lose it when the options are put in another order.
  const [chosen, choose] = useState<string>()
  useEffect(() => choose(undefined), [given])
  const value = onChange ? given : (chosen ?? given)
  // A link may name a value that the list lacks, and the filter in force must show.
  const all = options.some(([option]) => option === value) ? options : [...options, [value, unlisted ?? value]]
  return field(
    label,
    html`
      <select name=${name} value=${value} onChange=${(event: Event) => (onChange ?? choose)(valueOf(event))}>
        ${all.map(([option, text]) => html`<option key=${option} value=${option}>${text}</option>`)}
      </select>
    `,
  )
}

type WorkspaceProps = Omit<ChoiceProps, 'label' | 'options'> & { label?: string; isRequired?: boolean }

export function WorkspaceChoice({ isRequired, ...props }: WorkspaceProps): JSX.Element {
  const { words } = usePanel()
  const workspaces = useRead(api.workspaces).data?.workspaces ?? []
  const options = workspaces
    .map(({ path, label }): [string, string] => [path, label])
    .sort((a, b) => a[1].localeCompare(b[1]))
  if (!isRequired) options.unshift(['', words.allWorkspaces])
  return h(Choice, { label: words.workspace, ...props, options })
}
