// The marks and corrections that are in force, each with its list and its Undo.
import { h, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { ActView } from '../../src/api/results.ts'
import { api, post } from '../api.ts'
import { formatTime } from '../../src/wording/format.ts'
import { html } from '../html.ts'
import { useRead } from '../load.ts'
import { usePanel } from '../panel.ts'
import { linkTo } from '../address.ts'
import { useTask } from '../task.ts'
import { Action } from './actions.ts'
import { phraseFacts, sentenceList, type Tick } from './sentences.ts'

export function UndoButton({ undo }: { undo: () => Promise<unknown> }): JSX.Element {
  const { acts } = usePanel().words
  return h(Action, { label: acts.undo, style: 'quiet', run: () => undo().then(() => acts.undone) })
}

export const Undo = ({ id }: { id: string }): JSX.Element => h(UndoButton, { undo: () => post(api.acts.undo, { id }) })

type OnTick = (tick: Tick) => void

/** It is loaded only once it is opened, since a list may be long. */
function Rest({ act: { id, related }, onTick }: { act: ActView; onTick: OnTick }): JSX.Element {
  const rest = useRead(api.acts, { id }).data?.acts[0]?.related ?? []
  return sentenceList(
    rest.filter((row) => !related.some((shown) => shown.id === row.id)),
    onTick,
  )
}

function Act({ act }: { act: ActView }): JSX.Element {
  const { words, report, forget } = usePanel()
  const { acts } = words
  const { id, mark, phrase, time, correction, isOfPause, marked, facts, related, listed } = act
  const [isOpen, setOpen] = useState(false)
  const { start: onTick } = useTask((tick: Tick) => post(api.acts.ticks, { id, ticks: [tick] }), report)
  const kind = isOfPause ? 'pause' : phrase ? 'phrase' : correction ? 'correction' : mark
  return html`
    <section class="act" aria-label=${acts.kinds[kind]}>
      <header class="actions spread">
        <span class="facts">
          <span class="tag warning">${acts.kinds[kind]}</span><time>${formatTime(time)}</time>
          ${phrase && html`<a href=${linkTo('memories', { q: phrase })}>“${phrase}”</a>`}
          ${correction && html`<a href=${linkTo('memories', { ref: correction.ref })}>“${correction.text}”</a>`}
          ${!phrase && !isOfPause && marked.length === 0 && html`<span>${acts.originalGone}</span>`}
        </span>
        <div class="actions tight">
          ${isOfPause && html`<button class="quiet danger" onClick=${() => forget({ act: id })}>${words.forget.action}</button>`}
          ${h(Undo, { id })}
        </div>
      </header>
      ${sentenceList(marked)} ${phraseFacts(facts, acts.hasPhrase)} ${sentenceList(related, onTick)}
      ${
        listed > related.length &&
        html`<details onToggle=${() => setOpen(true)}>
          <summary>${acts.elsewhere(listed - related.length)}</summary>
          ${isOpen && h(Rest, { act, onTick })}
        </details>`
      }
    </section>
  `
}

export const actList = (acts: ActView[]): JSX.Element[] => acts.map((act) => h(Act, { key: act.id, act }))
