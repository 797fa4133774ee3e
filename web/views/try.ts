import { h, type JSX } from 'preact'
import { useRef } from 'preact/hooks'
import type { Trial } from '../../src/api/results.ts'
import { isAnythingQuoted, Reasons } from '../components/block.ts'
import { EntryRow, linkToEntry } from '../components/entry.ts'
import { WorkspaceChoice } from '../components/fields.ts'
import { card, empty, loaded } from '../components/frames.ts'
import { Given, useTrial } from '../components/trial.ts'
import { html, valueOf } from '../html.ts'
import { usePanel } from '../panel.ts'
import type { Params } from '../address.ts'
import { change } from '../route.ts'

function Outcome({ load, question }: { load: ReturnType<typeof useTrial>; question?: string }): JSX.Element {
  const { words } = usePanel()
  const omission = (entry: Trial['omitted'][0]): JSX.Element =>
    h(EntryRow, {
      key: entry.id,
      entry,
      href: linkToEntry(entry),
      below: html`<span class="facts"
        ><b>${words.try.omissions[entry.omission]}</b>${h(Reasons, { why: entry.why })}</span
      >`,
    })
  return html`${loaded(load, (trial) => {
    const { blocks, silence, omitted } = trial
    const why = silence && (isAnythingQuoted(blocks) ? words.try.nothingMore : words.silences[silence])
    return html`
      ${card(question ? words.try.block : words.try.opening, [why && html`<p class="hint">${why}</p>`, h(Given, trial)])}
      ${
        question &&
        card(
          words.try.omitted,
          omitted.length > 0
            ? html`<ul class="entries">
                ${omitted.map(omission)}
              </ul>`
            : empty(words.try.none),
        )
      }
    `
  })}`
}

export function Try({ params }: { params: Params }): JSX.Element {
  const { words } = usePanel()
  const question = params.q?.trim() || undefined
  // It stays in the project that it opened with, wherever work goes on meanwhile.
  const first = useRef<string>(undefined)
  const load = useTrial(params.workspace ?? first.current, question)
  const workspace = params.workspace ?? (first.current ??= load.data?.workspace)
  return html`
    <textarea
      class="search"
      rows="2"
      aria-label=${words.try.question}
      placeholder=${words.try.start}
      value=${params.q ?? ''}
      onInput=${(event: Event) => change({ q: valueOf(event) }, { typing: true })}
    />
    <div class="filters">
      ${workspace && h(WorkspaceChoice, { isRequired: true, value: workspace, onChange: (value) => change({ workspace: value }) })}
    </div>
    ${h(Outcome, { load, question })}
  `
}
