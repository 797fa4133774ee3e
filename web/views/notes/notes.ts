import { h, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { EntryView, Slot } from '../../../lib/memory.ts'
import { api, post } from '../../api.ts'
import { blockText, Budget } from '../../components/block.ts'
import { EntryRow } from '../../components/entry.ts'
import { Choice, field, WorkspaceChoice } from '../../components/fields.ts'
import { card, empty, loaded } from '../../components/frames.ts'
import { Revise, savedNote } from '../../components/revise.ts'
import { html, onFields } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'
import { change, linkTo, type Params } from '../../route.ts'
import { Facts } from './facts.ts'
import { Suggestions } from './suggestions.ts'
import { Rules, Synonyms } from './tuning.ts'

const LISTED = 20

function NewNote(): JSX.Element {
  const { words, act } = usePanel()
  const { notes } = words
  const save = onFields(({ text, workspace, place, expiresAt }) => {
    const pinned = place === 'pinned'
    const note = {
      text,
      pinned,
      workspace: workspace || undefined,
      slot: (!pinned && (place as Slot)) || undefined,
      expiresAt: expiresAt || undefined,
    }
    return act(post(api.add, note), savedNote(words))
  })
  return html`
    <form class="stack" onSubmit=${save}>
      ${field(notes.text, html`<textarea name="text" rows="3" required placeholder=${notes.example} />`)}
      <div class="filters">
        ${h(WorkspaceChoice, { name: 'workspace' })}
        ${h(Choice, { name: 'place', label: notes.shown, options: [['', notes.whenRelevant], ['pinned', words.flags.pinned], ...Object.entries(words.slots)] })}
        ${field(notes.expires, html`<input type="date" name="expiresAt" />`)}
        <button class="solid">${notes.add}</button>
      </div>
    </form>
  `
}

function Note({ entry }: { entry: EntryView }): JSX.Element {
  const { words, act, forget } = usePanel()
  const [isRevising, setRevising] = useState(false)
  if (isRevising) return html`<li class="entry">${h(Revise, { entry, onDone: () => setRevising(false) })}</li>`
  const undo = (): Promise<boolean> => act(post(api.mark, { ref: entry.id, retracted: true }), words.notes.undone)
  const after = html`
    <div class="actions">
      ${entry.note?.author === 'model' && !entry.retracted && html`<button class="quiet" onClick=${undo}>${words.notes.undo}</button>`}
      <button class="quiet" onClick=${() => setRevising(true)}>${words.notes.revise}</button>
      <button class="quiet danger" onClick=${() => forget({ ids: [entry.id] })}>${words.forget.action}</button>
    </div>
  `
  return h(EntryRow, { entry, after, href: linkTo('memories', { ref: entry.ref }) })
}

const noteList = (entries: EntryView[]): JSX.Element =>
  html`<ul class="entries">
    ${entries.map((entry) => h(Note, { key: entry.id, entry }))}
  </ul>`

function Standing({ workspace }: { workspace?: string }): JSX.Element {
  const { notes } = usePanel().words
  const standing = useRead(api.standing, { workspace })
  const body = html`
    <div class="filters">
      ${h(WorkspaceChoice, { value: workspace, onChange: (value) => change({ workspace: value }) })}
    </div>
    ${loaded(
      standing,
      ({ records, overflow, text }) => html`
        ${records.length === 0 && empty(notes.noStanding)}
        ${noteList(records.filter(({ ref }) => !overflow.includes(ref)))}
        ${overflow.length > 0 && html`<p class="problem">${notes.overflow(overflow.length)}</p>`}
        ${noteList(records.filter(({ ref }) => overflow.includes(ref)))}
        ${
          text &&
          html`<details>
            <summary>${notes.asSeen}</summary>
            ${blockText(text)}
          </details>`
        }
      `,
    )}
  `
  return card(notes.standing, body, standing.data && h(Budget, standing.data))
}

export function Notes({ params }: { params: Params }): JSX.Element {
  const { notes } = usePanel().words
  const latest = loaded(useRead(api.recent, { source: 'note', limit: LISTED }), ({ records }) => {
    const others = records.filter(({ replaced, pinned, note }) => !replaced && !pinned && !note?.slot)
    return others.length > 0 ? noteList(others) : empty(notes.none)
  })
  return html`
    ${card(notes.add, h(NewNote, {}))}
    <div class="columns">
      ${h(Standing, { workspace: params.workspace })}
      ${card(notes.latest, latest, html`<a href=${linkTo('memories', { kind: 'note' })}>${notes.all}</a>`)}
    </div>
    <div class="columns">${h(Suggestions, { workspace: params.workspace })} ${h(Facts, { params })}</div>
    <div class="columns">${h(Rules, {})} ${h(Synonyms, {})}</div>
  `
}
