// The sentences that an act reaches, each whole and among its neighbours.
import { type ComponentChildren, h, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { EntryView, Repeat, Sentence } from '../../src/api/results.ts'
import { html } from '../html.ts'
import { usePanel } from '../panel.ts'
import { EntryFacts } from './entry.ts'

export type Listed = EntryView & Pick<Repeat, 'sentences' | 'facts'>
export type Tick = Pick<Sentence, 'start' | 'end' | 'ticked'> & { id: string }

export const ticksOf = (rows: Listed[]): Tick[] =>
  rows.flatMap(({ id, sentences }) => sentences.map(({ start, end, ticked }) => ({ id, start, end, ticked })))

/** Gives the rows with the user's ticks in place of those that were proposed, and the way to change one. */
export function useTicks<Row extends Listed>(rows: Row[]): [Row[], (tick: Tick) => void] {
  const [changed, setChanged] = useState<Record<string, boolean>>({})
  const ticked = rows.map((row) => ({
    ...row,
    sentences: row.sentences.map((sentence) => ({
      ...sentence,
      ticked: changed[`${sentence.start} ${row.id}`] ?? sentence.ticked,
    })),
  }))
  return [ticked, (tick) => setChanged({ ...changed, [`${tick.start} ${tick.id}`]: tick.ticked })]
}

interface Props {
  row: Listed
  /** Without it, the sentences have no boxes. */
  onTick?: (tick: Tick) => void
  children?: ComponentChildren
}

export function SentenceRow({ row, onTick, children }: Props): JSX.Element {
  const { words } = usePanel()
  const { id, sentences, facts } = row
  const line = ({ start, end, ticked, text, before, after }: Sentence): JSX.Element => html`
    <label class="sentence">
      ${onTick && html`<input type="checkbox" aria-label=${text.slice(0, 60)} checked=${ticked} onChange=${() => onTick({ id, start, end, ticked: !ticked })} />`}
      <span><span class="hint">${before}</span><mark>${text}</mark><span class="hint">${after}</span></span>
    </label>
  `
  const isReached = sentences.length === 0 || sentences.some(({ ticked }) => ticked)
  return html`
    <li class="entry ${row.source}">
      <div class="body">
        ${h(EntryFacts, { entry: row })} ${sentences.map(line)} ${children}
        ${isReached && facts.map((statement) => html`<span class="hint">${words.acts.restsOnIt} ${statement}</span>`)}
      </div>
    </li>
  `
}

export const sentenceList = (rows: Listed[], onTick?: Props['onTick']): JSX.Element =>
  html`<ul class="entries">
    ${rows.map((row) => h(SentenceRow, { key: row.id, row, onTick }))}
  </ul>`

export const phraseFacts = (statements: string[], label: string): JSX.Element[] =>
  statements.map((statement) => html`<p class="hint">${label} ${statement}</p>`)
