import { h, type JSX } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import type { EntryView, Marks, Reading } from '../../../lib/memory.ts'
import { withoutControlCodes } from '../../../src/text/terminal.ts'
import { api, post } from '../../api.ts'
import { EntryFacts, EntryRow } from '../../components/entry.ts'
import { factList } from '../../components/facts.ts'
import { loaded } from '../../components/frames.ts'
import { Revise } from '../../components/revise.ts'
import { dayOf, numberOf, timeOf } from '../../format.ts'
import { html } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'
import { linkTo, linkWith } from '../../route.ts'

const PAGE_CHARS = 8000

function Actions({ entry }: { entry: EntryView }): JSX.Element {
  const { words, act, forget } = usePanel()
  const { reader } = words
  const [isCorrecting, setCorrecting] = useState(false)
  const toggle = (mark: keyof Marks): JSX.Element => html`
    <button onClick=${() => act(post(api.mark, { ref: entry.id, [mark]: !entry[mark] }))}>
      ${reader[mark][entry[mark] ? 1 : 0]}
    </button>
  `
  if (isCorrecting) return h(Revise, { entry, onDone: () => setCorrecting(false) })
  return html`
    <div class="actions">
      <button onClick=${() => act(navigator.clipboard.writeText(entry.ref), reader.copied)}>
        ${reader.copy} <code>${entry.ref}</code>
      </button>
      ${entry.source !== 'tool' && [toggle('pinned'), toggle('retracted'), html`<button onClick=${() => setCorrecting(true)}>${reader.correct}</button>`]}
      ${(entry.supersededBy || entry.reinstated) && toggle('reinstated')} ${toggle('neverInject')}
      <button class="danger" onClick=${() => forget({ ids: [entry.id] })}>${words.forget.action}</button>
    </div>
  `
}

function Original({ record, offset, nextOffset }: Reading): JSX.Element {
  const { words, act } = usePanel()
  const { reader } = words
  const times = [
    [reader.stored, timeOf(record.storedAt)],
    [reader.happened, record.happened && dayOf(record.happened.from)],
    [reader.holds, record.holdsUntil && `${timeOf(record.holdsFrom)} – ${timeOf(record.holdsUntil)}`],
  ]
  return html`
    <article class="original ${record.source}">
      ${h(EntryFacts, { entry: record })}
      <div class="text" tabindex="0" role="group" aria-label=${reader.title}>${withoutControlCodes(record.text)}</div>
      ${
        record.chars > PAGE_CHARS &&
        html`
          <div class="actions">
            ${offset > 0 && html`<a class="button" href=${linkWith({ offset: Math.max(0, offset - PAGE_CHARS) })}>${words.previousPage}</a>`}
            ${nextOffset && html`<a class="button" href=${linkWith({ offset: nextOffset })}>${words.nextPage}</a>`}
            <span class="hint"
              >${numberOf(offset)} – ${numberOf(offset + record.text.length)} / ${numberOf(record.chars)}</span
            >
          </div>
        `
      }
      <p class="facts">
        ${times.map(([label, value]) => value && html`<span>${label} ${value}</span>`)}
        ${record.session && html`<a href=${linkTo('memories', { session: record.session })}>${reader.wholeSession}</a>`}
      </p>
      ${record.passages.map(
        ({ mark, text }) =>
          html`<p class="facts">
            <span class="tag warning">${words.flags[mark]}</span>“${text}”
            <button
              class="quiet"
              onClick=${() => act(post(api.mark, { ref: record.id, passage: text, [mark]: false }))}
            >
              ${reader[mark][1]}
            </button>
          </p>`,
      )}
      ${h(Actions, { entry: record })}
    </article>
  `
}

export function Reader({ name, offset }: { name: string; offset: number }): JSX.Element {
  const { words } = usePanel()
  const reading = useRead(api.read, { ref: name, offset, length: PAGE_CHARS })
  const facts = useRead(api.facts, { ref: name }).data?.facts ?? []
  const heading = useRef<HTMLHeadingElement>(null)
  useEffect(() => heading.current!.focus(), [])
  const list = (entries: EntryView[]): JSX.Element => html`
    <ul class="entries">
      ${entries.map((entry) => h(EntryRow, { entry, href: linkWith({ ref: entry.ref, offset: undefined }), isCurrent: entry.ref === name }))}
    </ul>
  `
  return html`
    <section class="card flush reader" aria-label=${words.reader.title}>
      <header>
        <h2 ref=${heading} tabindex="-1">${words.reader.title}</h2>
        <a class="button" href=${linkWith({ ref: undefined, offset: undefined })}>${words.close}</a>
      </header>
      ${loaded(reading, (data) => [
        list(data.before),
        h(Original, data),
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
