// Keep, Edit, Wrong and Undo for a model's line, wherever it is shown.
import { h, type JSX } from 'preact'
import type { Verdict } from '../../src/api/results.ts'
import { sentences } from '../../src/wording/format.ts'
import { PAGE_PHRASES } from '../../src/wording/page.ts'
import { api, post } from '../api.ts'
import { html } from '../html.ts'
import { usePanel } from '../panel.ts'
import { Action, type Fields } from './actions.ts'
import { UndoButton } from './acts.ts'
import { Choice } from './fields.ts'
import { Editor, outcomeOfNote } from './revise.ts'

export function Wrong({ id, workspace }: { id: string; workspace?: string }): JSX.Element {
  const { words, language } = usePanel()
  return h(Action, {
    label: words.project.wrong,
    style: 'quiet',
    run: () =>
      post(api.project.wrong, { id, workspace }).then(({ isWritten }) =>
        isWritten ? PAGE_PHRASES[language].stillWritten : words.withheld,
      ),
  })
}

export const UndoVerdict = ({ id }: { id: string }): JSX.Element =>
  h(UndoButton, { undo: () => post(api.project.undo, { id }) })

export function Keep({ id, everywhere }: { id: string; everywhere?: boolean }): JSX.Element {
  const { words, language } = usePanel()
  const run = (): Promise<string> => post(api.project.keep, { id, everywhere }).then(() => PAGE_PHRASES[language].kept)
  return h(Action, { label: everywhere ? words.project.keepForAll : words.project.keep, style: 'quiet', run })
}

interface Props {
  id: string
  verdict: Verdict | null
  mayKeep: boolean
  onEdit: () => void
}

export function Verdicts({ id, verdict, mayKeep, onEdit }: Props): JSX.Element {
  const { project } = usePanel().words
  if (verdict)
    return html`<span class="facts"><span class="tag">${project.verdicts[verdict]}</span></span
      >${h(UndoVerdict, { id })}`
  return html`
    ${mayKeep && [h(Keep, { id }), html`<button class="quiet" data-revises=${id} onClick=${onEdit}>${project.edit}</button>`]}
    ${h(Wrong, { id })}
  `
}

/** The user's wording takes the place of the model's, as their own note. */
export function Reword({ id, start, onDone }: { id: string; start: string; onDone: () => void }): JSX.Element {
  const { words } = usePanel()
  const { project } = words
  async function run({ text = '', scope }: Fields): Promise<string> {
    const outcome = outcomeOfNote(words)(await post(api.project.keep, { id, text, everywhere: scope === 'all' }))
    onDone()
    return sentences(outcome, words.stillInContext)
  }
  const options: [string, string][] = [
    ['', project.thisProject],
    ['all', words.allWorkspaces],
  ]
  return h(
    Editor,
    { name: id, label: project.wording, start, run, onDone },
    h(Choice, { name: 'scope', label: words.notes.holdsIn, options }),
  )
}
