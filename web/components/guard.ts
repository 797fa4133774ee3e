// A rule's guard: what it stops, what it would have stopped lately, and the ways to change it.
import { h, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { GuardState, ProjectLine } from '../../src/api/results.ts'
import { type Bans, listOfBans } from '../../src/model/entry.ts'
import { api, post } from '../api.ts'
import { formatDay } from '../../src/wording/format.ts'
import { html } from '../html.ts'
import { useLoad } from '../load.ts'
import { usePanel } from '../panel.ts'
import { linkTo } from '../address.ts'
import { Action, type Fields, Form } from './actions.ts'
import { Choice, field } from './fields.ts'

export function GuardSwitch({ id, state }: { id: string; state: GuardState }): JSX.Element {
  const { guards } = usePanel().words
  const on = state !== 'on'
  return h(Action, {
    label: on ? guards.switchOn : guards.switchOff,
    style: 'quiet',
    run: () => post(api.project.guard, { id, on }).then(() => (on ? guards.switchedOn : guards.switchedOff)),
  })
}

function RecentCalls({ workspace, commands, paths }: Bans & { workspace: string }): JSX.Element {
  const { guards } = usePanel().words
  const trial = { workspace, commands, paths }
  const { data } = useLoad(JSON.stringify(trial), () => post(api.project.guard.trial, trial))
  return html`${
    data &&
    html`
      <p class="hint">${guards.wouldStop(data.count, data.searched)}</p>
      ${data.latest.map(
        ({ ref, time, text }) =>
          html`<p class="hint">
            ${formatDay(time)} <a href=${linkTo('memories', { ref })}><code>${text}</code></a>
          </p>`,
      )}
    `
  }`
}

const linesIn = (text = ''): string[] => text.split('\n').flatMap((line) => line.trim() || [])

const bansIn = ({ commands, paths }: Fields): Bans => ({ commands: linesIn(commands), paths: linesIn(paths) })

function Editor({
  line: { id, guard, entry, workspace },
  onDone,
}: {
  line: ProjectLine
  onDone: () => void
}): JSX.Element {
  const { guards, save, cancel, saved } = usePanel().words
  const [draft, setDraft] = useState<Bans>(guard ?? {})
  async function run(fields: Fields): Promise<string> {
    await post(api.project.keep, { id, ...bansIn(fields), asks: fields.asks === 'yes' })
    onDone()
    return saved
  }
  const list = (name: 'commands' | 'paths', example: string): JSX.Element =>
    field(
      guards[name],
      html`<textarea
        name=${name}
        rows="2"
        placeholder=${example}
        defaultValue=${guard?.[name]?.join('\n')}
        onChange=${({ target }: { target: HTMLTextAreaElement }) => setDraft({ ...draft, [name]: linesIn(target.value) })}
      />`,
    )
  const options: [string, string][] = [
    ['', guards.reminds],
    ['yes', guards.asks],
  ]
  return h(
    Form,
    { run },
    html`
      ${list('commands', 'npm run dev')} ${list('paths', 'src/gen/**')}
      ${h(Choice, { name: 'asks', label: guards.whenBroken, options, value: guard?.asks ? 'yes' : '' })}
      ${h(RecentCalls, { workspace, commands: draft.commands, paths: draft.paths })}
      ${!entry && html`<p class="hint">${guards.becomesYours}</p>`}
      <div class="actions">
        <button class="solid">${save}</button>
        <button type="button" onClick=${onDone}>${cancel}</button>
      </div>
    `,
  )
}

export function Guard({ line }: { line: ProjectLine }): JSX.Element {
  const { guards } = usePanel().words
  const [isEditing, setEditing] = useState(false)
  const { id, guard, workspace } = line
  const { commands = [], paths = [] } = guard ?? {}
  return html`<div class="guard">
    ${
      isEditing
        ? h(Editor, { line, onDone: () => setEditing(false) })
        : html`
            ${
              guard &&
              html`
                <p>
                  ${guard.asks ? guards.asksBefore : guards.stops}
                  ${listOfBans({ commands, paths }).map((ban) => html` <code>${ban}</code>`)}
                </p>
                ${guard.state === 'resting' && html`<p class="hint">${guards.whyResting}</p>`}
                ${h(RecentCalls, { workspace, commands, paths })}
              `
            }
            <div class="actions tight">
              <button class="quiet" onClick=${() => setEditing(true)}>${guard ? guards.edit : guards.add}</button>
              ${guard && h(GuardSwitch, { id, state: guard.state })}
            </div>
          `
    }
  </div>`
}
