// One line of a project's page. It opens to the words that it came from.
import { h, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { ProjectLine } from '../../src/api/results.ts'
import { tagsOfLine } from '../../src/wording/flags.ts'
import { PAGE_PHRASES } from '../../src/wording/page.ts'
import { formatDay } from '../../src/wording/format.ts'
import { html } from '../html.ts'
import { usePanel } from '../panel.ts'
import { linkTo } from '../address.ts'
import { quotationBy, speakerIn } from './entry.ts'
import { EraseFact } from './facts.ts'
import { Guard } from './guard.ts'
import { Revise } from './revise.ts'
import { Keep, Reword, UndoVerdict, Verdicts, Wrong } from './verdicts.ts'

function Tags(line: ProjectLine): JSX.Element {
  const { words, language } = usePanel()
  const { given, verdict, guard } = line
  const tags = [
    ...tagsOfLine(line, language, {
      authors: words.authors,
      pinned: words.flags.pinned,
      everywhere: words.allWorkspaces,
    }),
    (given === 'instructions' || (given === 'never' && verdict !== 'wrong')) && PAGE_PHRASES[language].given[given],
    guard && PAGE_PHRASES[language].guard[guard.state],
  ]
  return html`${tags.map((tag) => tag && html` <span class="tag">${tag}</span>`)}`
}

function Sources({ id, entry, fact, said, replaced, time, mayKeep }: ProjectLine): JSX.Element {
  const { words, forget } = usePanel()
  const { project } = words
  const source = ({ ref, time: when, text, source: speaker }: ProjectLine['said'][0]): JSX.Element => html`
    <dt>${formatDay(when)}</dt>
    <dd>
      <a href=${linkTo('memories', { ref, find: text })}
        >${text ? quotationBy(words, { source: speaker, text }) : words.reader.wholeSession}</a
      >
    </dd>
  `
  return html`
    <dl class="sources">
      ${
        entry &&
        html`<dt>${formatDay(time)}</dt>
          <dd>
            <a href=${linkTo('memories', { ref: entry.ref })}>${speakerIn(words, entry)}</a>
          </dd>`
      }
      ${said.map(source)}
      ${replaced.map(
        (old) =>
          html`<dt>${formatDay(old.time)}</dt>
            <dd>${project.replaced} <del>${old.text}</del></dd>`,
      )}
    </dl>
    <div class="actions tight">
      ${mayKeep && entry?.workspace !== null && h(Keep, { id, everywhere: true })}
      ${entry && html`<button class="quiet danger" onClick=${() => forget({ ids: [entry.id] })}>${words.forget.action}</button>`}
      ${fact && h(EraseFact, { id: fact })}
    </div>
  `
}

function NoteActions({
  line: { id, entry, verdict, workspace, mayUndo },
  onEdit,
}: {
  line: ProjectLine
  onEdit: () => void
}): JSX.Element {
  const { project } = usePanel().words
  if (verdict === 'wrong') return h(UndoVerdict, { id })
  return html`
    ${entry!.note?.author === 'model' && h(Keep, { id })}
    <button class="quiet" data-revises=${id} onClick=${onEdit}>${project.edit}</button>
    ${h(Wrong, { id, workspace })} ${mayUndo && h(UndoVerdict, { id })}
  `
}

interface Props {
  line: ProjectLine
  /** Given while lines are being picked for sharing. */
  box?: JSX.Element
}

export function Line({ line, box }: Props): JSX.Element {
  const { language } = usePanel()
  const { id, kind, text, time, entry, verdict, open, title } = line
  const [isEditing, setEditing] = useState(false)
  const [isOpen, setOpen] = useState(false)
  const onEdit = (): void => setEditing(true)
  const onDone = (): void => setEditing(false)
  if (isEditing)
    return html`<li class="belief">
      ${entry ? h(Revise, { entry, onDone }) : h(Reword, { id, start: text, onDone })}
    </li>`
  return html`
    <li class="belief ${verdict ?? ''}" data-line=${id}>
      ${box}
      <details onToggle=${(event: ToggleEvent) => setOpen(event.newState === 'open')}>
        <summary>
          ${kind === 'handover' && html`<b>${[formatDay(time), title].filter(Boolean).join(' · ')}</b>`}
          <span class="statement">${text}</span>${h(Tags, line)}
          ${kind !== 'handover' && html`<time>${formatDay(time)}</time>`}
          ${open && html`<span class="open">${PAGE_PHRASES[language].open} ${open}</span>`}
        </summary>
        ${isOpen && h(Sources, line)} ${isOpen && line.mayGuard && h(Guard, { line })}
      </details>
      <div class="actions tight">
        ${entry ? h(NoteActions, { line, onEdit }) : h(Verdicts, { id, verdict, mayKeep: line.mayKeep, onEdit })}
      </div>
    </li>
  `
}

export const lineList = (lines: ProjectLine[], boxOf?: (line: ProjectLine) => JSX.Element | undefined): JSX.Element =>
  html`<ul class="beliefs">
    ${lines.map((line) => h(Line, { key: line.id, line, box: boxOf?.(line) }))}
  </ul>`
