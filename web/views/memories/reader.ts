import { h, type JSX } from 'preact'
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { EntryView, Reading } from '../../../src/api/results.ts'
import { isWithholding } from '../../../src/model/act.ts'
import { LIMITS } from '../../../src/model/limits.ts'
import { isSaid, type Marks } from '../../../src/model/entry.ts'
import { withoutControlCodes } from '../../../src/text/terminal.ts'
import { api, post } from '../../api.ts'
import { Action } from '../../components/actions.ts'
import { actList } from '../../components/acts.ts'
import { EntryFacts, EntryRow, highlight, placeOf } from '../../components/entry.ts'
import { factList } from '../../components/facts.ts'
import { loaded } from '../../components/frames.ts'
import { setMark } from '../../components/mark-dialog.ts'
import { Revise } from '../../components/revise.ts'
import { formatDay, formatTime, sentences } from '../../../src/wording/format.ts'
import { numberOf } from '../../format.ts'
import { html } from '../../html.ts'
import { useRead } from '../../load.ts'
import { type Selection, usePanel } from '../../panel.ts'
import { linkTo } from '../../address.ts'
import { change, linkWith } from '../../route.ts'

const PAGE_CHARS = 8000

/** What is selected in the page of an entry's text that begins at `offset`, or else all of the entry. */
function selectionIn({ id }: EntryView, offset: number): Selection {
  const box = document.querySelector('.original .text')!
  const selected = getSelection()?.rangeCount ? getSelection()!.getRangeAt(0) : undefined
  if (!selected?.intersectsNode(box)) return { ids: [id] }
  const upTo = (node: Node, at: number): number => {
    const range = new Range()
    range.setStart(box, 0)
    range.setEnd(node, at)
    return range.toString().length
  }
  const start = upTo(selected.startContainer, selected.startOffset)
  const text = box.textContent.slice(start, upTo(selected.endContainer, selected.endOffset))
  return text.trim() ? { passages: [{ id, text, start: offset + start }] } : { ids: [id] }
}

function Actions({ entry, offset }: { entry: EntryView; offset: number }): JSX.Element {
  const panel = usePanel()
  const { words, forget } = panel
  const { reader } = words
  const [isCorrecting, setCorrecting] = useState(false)
  async function switchMark(mark: keyof Marks): Promise<string | null> {
    if (!entry[mark] && isWithholding(mark)) return setMark(panel, entry.id, mark)
    const { overflow } = await post(api.mark, { ref: entry.id, [mark]: !entry[mark] })
    return sentences(words.saved, overflow.length > 0 && words.notes.overflow(overflow.length))
  }
  const toggle = (mark: keyof Marks): JSX.Element =>
    h(Action, { label: reader[mark][+entry[mark]], run: () => switchMark(mark) })
  const copy = (): Promise<string> => navigator.clipboard.writeText(entry.ref).then(() => reader.copied)
  if (isCorrecting) return h(Revise, { entry, onDone: () => setCorrecting(false) })
  return html`
    <div class="actions">
      ${isSaid(entry) && toggle('pinned')} ${toggle('retracted')}
      ${isSaid(entry) && html`<button data-revises=${entry.ref} onClick=${() => setCorrecting(true)}>${reader.correct}</button>`}
      ${(entry.supersededBy || entry.reinstated) && !entry.replaced && toggle('reinstated')} ${toggle('neverInject')}
      <button class="danger" onClick=${() => forget(selectionIn(entry, offset))}>${words.forget.action}</button>
    </div>
    <p class="hint">${reader.forgetPart}</p>
    <p class="facts">
      ${h(Action, { label: html`${reader.copy} <code>${entry.ref}</code>`, style: 'quiet', run: copy })}${reader.refPurpose}
    </p>
  `
}

/** Each page opens at its top, or at the hit. */
function Text({ record, offset, nextOffset, highlighted, hit }: Reading): JSX.Element {
  const { words } = usePanel()
  const box = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    let end = 0
    const part = hit ? (highlighted?.findIndex(({ length }) => (end += length) > hit) ?? -1) : -1
    const mark = box.current!.querySelectorAll('mark')[Math.floor(part / 2)]
    box.current!.scrollTop = mark ? mark.offsetTop - box.current!.clientHeight / 3 : 0
  }, [offset, hit])
  // Both buttons keep their places, and the keyboard's focus, on the first page and the last.
  const turn = (label: string, to: number | null): JSX.Element =>
    html`<button aria-disabled=${to === null} onClick=${() => to !== null && change({ offset: String(to) })}>
      ${label}
    </button>`
  return html`
    ${
      record.chars > PAGE_CHARS &&
      html`
        <div class="actions">
          ${turn(words.previousPage, offset > 0 ? Math.max(0, offset - PAGE_CHARS) : null)}
          ${turn(words.nextPage, nextOffset)}
          <span class="hint"
            >${numberOf(offset)} – ${numberOf(offset + record.text.length)} / ${numberOf(record.chars)}</span
          >
        </div>
      `
    }
    <div ref=${box} class="text" tabindex="0" role="group" aria-label=${words.reader.title}>
      ${highlighted ? highlight(highlighted) : withoutControlCodes(record.text)}
    </div>
  `
}

function Original(reading: Reading): JSX.Element {
  const { words } = usePanel()
  const { reader } = words
  const { record } = reading
  const times = [
    [reader.stored, formatTime(record.storedAt)],
    [reader.happened, record.happened && formatDay(record.happened.from)],
    [reader.holds, record.holdsUntil && `${formatTime(record.holdsFrom)} – ${formatTime(record.holdsUntil)}`],
  ]
  return html`
    <article class="original ${record.source}">
      ${h(EntryFacts, { entry: record })} ${h(Text, reading)}
      <p class="facts">
        ${times.map(([label, value]) => value && html`<span>${label} ${value}</span>`)}
        ${record.session && html`<a href=${linkTo('memories', { session: record.session })}>${reader.wholeSession}</a>`}
      </p>
      ${h(Actions, { entry: record, offset: reading.plainOffset })}
    </article>
  `
}

export function Reader({ name, offset, find }: { name: string; offset?: string; find?: string }): JSX.Element {
  const { words } = usePanel()
  const reading = useRead(api.read, { ref: name, offset, find, length: PAGE_CHARS })
  const facts = useRead(api.facts, { ref: name }).data?.facts ?? []
  const acts = useRead(api.acts, { ref: name, limit: LIMITS.pageSize }).data?.acts ?? []
  const heading = useRef<HTMLHeadingElement>(null)
  useEffect(() => heading.current!.focus(), [])
  const list = (entries: EntryView[]): JSX.Element => html`
    <ul class="entries">
      ${entries.map((entry) => h(EntryRow, { entry, href: linkWith(placeOf(entry)), isCurrent: entry.ref === name }))}
    </ul>
  `
  return html`
    <section class="card flush reader" aria-label=${words.reader.title}>
      <header>
        <h2 ref=${heading} tabindex="-1">${words.reader.title}</h2>
        <a class="button" href=${linkWith({ ref: undefined, offset: undefined, find: undefined })}>${words.close}</a>
      </header>
      ${loaded(reading, (data) => [
        list(data.before),
        h(Original, data),
        acts.length > 0 && [html`<h3>${words.acts.title}</h3>`, actList(acts)],
        facts.length > 0 && [html`<h3>${words.facts.title}</h3>`, factList(facts)],
        data.chain.length > 0 &&
          html`<h3>${words.reader.chain}</h3>
            ${list(data.chain)}`,
        data.chain.length > 0 && data.after.length > 0 && html`<h3>${words.reader.after}</h3>`,
        list(data.after),
      ])}
    </section>
  `
}
