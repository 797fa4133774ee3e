import { h, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { EntryView, NoteList, Slot } from '../../../lib/memory.ts'
import { api, post } from '../../api.ts'
import { Action, type Fields, Form } from '../../components/actions.ts'
import { Budget } from '../../components/block.ts'
import { EntryRow, linkToEntry } from '../../components/entry.ts'
import { Choice, field, WorkspaceChoice } from '../../components/fields.ts'
import { card, empty, loaded } from '../../components/frames.ts'
import { Pager } from '../../components/pager.ts'
import { outcomeOfNote, Revise, wholeText } from '../../components/revise.ts'
import { startOfDay } from '../../format.ts'
import { html } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'
import { change, linkTo, type Params } from '../../route.ts'
import { Facts } from './facts.ts'
import { LearnedRules } from './learned-rules.ts'
import { Reading } from './reading.ts'
import { Rules, Synonyms } from './tuning.ts'

function NewNote(): JSX.Element {
  const { words } = usePanel()
  const { notes } = words
  function run({ text, workspace, place, expiresAt }: Fields): Promise<string> {
    const pinned = place === 'pinned'
    const note = {
      text,
      pinned,
      workspace: workspace || undefined,
      slot: (!pinned && (place as Slot)) || undefined,
      expiresAt: expiresAt ? startOfDay(expiresAt, 1) : undefined,
    }
    return post(api.add, note).then(outcomeOfNote(words))
  }
  return h(
    Form,
    { run, clears: ['text', 'expiresAt'] },
    html`
      ${field(notes.text, html`<textarea name="text" rows="3" placeholder=${notes.example} />`)}
      <div class="filters">
        ${h(WorkspaceChoice, { name: 'workspace', label: notes.holdsIn })}
        ${h(Choice, { name: 'place', label: notes.shown, options: [['', notes.whenRelevant], ['pinned', notes.always], ...Object.entries(words.slots).map(([slot, name]): [string, string] => [slot, `${notes.always}: ${name}`])] })}
        ${field(notes.expires, html`<input type="date" name="expiresAt" />`)}
        <button class="solid">${notes.add}</button>
      </div>
    `,
  )
}

function Note({ entry, overflows }: { entry: EntryView; overflows: boolean }): JSX.Element {
  const { words, forget } = usePanel()
  const { notes } = words
  const [isRevising, setRevising] = useState(false)
  if (isRevising)
    return html`<li class="entry">
      ${h(Revise, { entry, start: wholeText(entry), onDone: () => setRevising(false) })}
    </li>`
  const undo = (): Promise<string> => post(api.mark, { ref: entry.id, retracted: true }).then(() => words.withheld)
  const after = html`
    <div class="actions">
      ${entry.note?.author === 'model' && h(Action, { label: notes.undo, style: 'quiet', run: undo })}
      <button class="quiet" data-revises=${entry.ref} onClick=${() => setRevising(true)}>${notes.revise}</button>
      <button class="quiet danger" onClick=${() => forget({ ids: [entry.id] })}>${words.forget.action}</button>
    </div>
  `
  const below = overflows && html`<span class="facts"><span class="tag warning">${notes.doesNotFit}</span></span>`
  return h(EntryRow, { entry, after, below, href: linkToEntry(entry) })
}

const noteList = (entries: EntryView[], none: string, overflow: string[] = []): JSX.Element =>
  entries.length > 0
    ? html`<ul class="entries">
        ${entries.map((entry) => h(Note, { key: entry.id, entry, overflows: overflow.includes(entry.ref) }))}
      </ul>`
    : empty(none)

function Standing({ standing, budgets }: NoteList): JSX.Element {
  const { notes } = usePanel().words
  const overflow = [...new Set(budgets.flatMap((budget) => budget.overflow))]
  const unlabelled = budgets.length > 1 ? notes.otherWorkspaces : notes.everyWorkspace
  return html`
    ${budgets.map((budget) => html`<div class="actions spread"><span class="hint">${budget.label ?? unlabelled}</span>${h(Budget, budget)}</div>`)}
    ${overflow.length > 0 && html`<p class="problem">${notes.overflow(overflow.length)}</p>`}
    ${noteList(standing, notes.noStanding, overflow)}
  `
}

export function Notes({ params }: { params: Params }): JSX.Element {
  const { notes } = usePanel().words
  const { workspace, cursor } = params
  const page = useRead(api.notes, { workspace, cursor })
  const others = loaded(page, ({ records, cursor: next }) => [
    noteList(records, notes.none),
    h(Pager, { cursor, next, isEmpty: page.isCurrent && records.length === 0 }),
  ])
  return html`
    ${card(notes.add, h(NewNote, {}))}
    <div class="filters">
      ${h(WorkspaceChoice, { value: workspace, onChange: (value) => change({ workspace: value, cursor: undefined }) })}
    </div>
    <div class="columns">
      ${card(notes.standing, [html`<p class="hint">${notes.standingPurpose}</p>`, loaded(page, (list) => h(Standing, list))])}
      ${card(notes.latest, others, html`<a href=${linkTo('memories', { kind: 'note' })}>${notes.all}</a>`)}
    </div>
    ${h(Reading, {})}
    <div class="columns">${h(LearnedRules, { workspace })} ${h(Facts, { params })}</div>
    <div class="columns">${h(Rules, {})} ${h(Synonyms, {})}</div>
  `
}
