import { h, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { EntryView, ForgetPreview } from '../../src/api/results.ts'
import { LIMITS } from '../../src/model/limits.ts'
import { withoutControlCodes } from '../../src/text/terminal.ts'
import { noticeOfForgetting } from '../../src/wording/forgetting.ts'
import { sentences } from '../../src/wording/format.ts'
import { api, get, post } from '../api.ts'
import { html } from '../html.ts'
import { useLoad } from '../load.ts'
import { type Selection, usePanel } from '../panel.ts'
import { change } from '../route.ts'
import { Action } from './actions.ts'
import { Dialog } from './dialog.ts'
import { empty, loaded } from './frames.ts'
import { type Listed, SentenceRow, useTicks } from './sentences.ts'

const PAGE_CHARS = 20_000

const passagesIn = (rows: Listed[]): NonNullable<Selection['passages']> =>
  rows.flatMap((row) => row.sentences.flatMap(({ ticked, start, text }) => (ticked ? { id: row.id, start, text } : [])))

/** `asOf` keeps whatever has arrived since the preview out of it. */
async function forget(selection: Selection, { asOf, sample }: ForgetPreview, repeats: Listed[]): Promise<void> {
  const { id, line: _, passages: parts, ...rest } = selection
  const isPart = !!(id ?? parts)
  const ids = isPart ? sample.flatMap((row) => (row.sentences.length === 0 ? row.id : [])) : [...(rest.ids ?? [])]
  const passages = passagesIn([...sample, ...repeats])
  const some = <Item>(items: Item[]): Item[] | undefined =>
    items.length > 0 ? items.splice(0, LIMITS.idsPerRequest) : undefined
  while (ids.length + passages.length > 0) await post(api.forget.start, { ids: some(ids), passages: some(passages) })
  if (!isPart && !rest.ids) await post(api.forget.start, { ...rest, asOf })
}

/** A list has only the start of a long text. */
function WholeText({ entry }: { entry: EntryView }): JSX.Element {
  const { words } = usePanel()
  const [text, setText] = useState(entry.text)
  async function readOn(): Promise<null> {
    setText(text + (await get(api.read, { ref: entry.id, offset: text.length, length: PAGE_CHARS })).record.text)
    return null
  }
  return html`<span class="whole">${withoutControlCodes(text)}</span>
    ${text.length < entry.chars && h(Action, { label: words.forget.readOn, style: 'quiet', run: readOn })}`
}

interface Props {
  selection: Selection
  onDone: () => void
  onClose: () => void
}

export function ForgetDialog({ selection: given, onDone, onClose }: Props): JSX.Element {
  const { words, language, health } = usePanel()
  const [isWhole, setWhole] = useState(false)
  const selection = isWhole ? { ids: [given.id ?? given.passages![0]!.id] } : given
  const preview = useLoad(String(isWhole), () => post(api.forget.preview, selection))
  const data = preview.isCurrent ? preview.data : undefined
  const [further, setFurther] = useState<ForgetPreview['sample']>([])
  const [related, onTick] = useTicks(data?.related ?? [])
  const job = !data && health?.jobs.find(({ name }) => name === 'search')
  const passages = passagesIn([...(data?.sample ?? []), ...related]).length
  const inPart = data?.sample.filter((row) => row.sentences.length > 0).length ?? 0
  const entries = (data?.count ?? 0) - inPart

  async function erase(): Promise<string> {
    // The reader must not ask again for what is about to go.
    change({ ref: undefined, offset: undefined, find: undefined }, { typing: true })
    await forget(selection, data!, related)
    onDone()
    return sentences(words.forget.done(entries, passages), words.stillInContext)
  }

  function contents({ count, remedies, phrases, names, facts, sample, asOf, isEmpty }: ForgetPreview): JSX.Element {
    const rows = [...sample, ...further]
    async function showMore(): Promise<null> {
      setFurther([...further, ...(await post(api.forget.preview, { ...selection, asOf, offset: rows.length })).sample])
      return null
    }
    return html`
      ${remedies > 0 && html`<p class="problem">${words.forget.remedies(remedies)}</p>`}
      ${phrases.map((phrase) => html`<p class="problem">${words.forget.phrase(phrase)}</p>`)}
      ${facts.map((statement) => html`<p class="problem">${words.forget.fact(statement)}</p>`)}
      ${names.map((name) => html`<p class="problem">${words.forget.name(name)}</p>`)}
      ${isEmpty && empty(words.forget.nothing)}
      <ul class="entries">
        ${rows.map((row) => h(SentenceRow, { key: row.id, row }, row.sentences.length === 0 && h(WholeText, { entry: row })))}
      </ul>
      ${count > rows.length && h(Action, { label: words.forget.more(count - rows.length), style: 'quiet', run: showMore })}
      ${(inPart > 0 || isWhole) && html`<label class="check"><input type="checkbox" checked=${isWhole} onChange=${() => setWhole(!isWhole)} />${words.forget.whole}</label>`}
      ${related.length > 0 && html`<h3>${words.forget.repeats}</h3>`}
      <ul class="entries">
        ${related.map((row) => h(SentenceRow, { key: row.id, row, onTick }, html`<span class="facts"><span class="tag">${words.forget.reasons[row.reason]}</span></span>`))}
      </ul>
    `
  }

  return h(
    Dialog,
    {
      title: words.forget.title,
      hint: sentences(words.forget.final, noticeOfForgetting(false, language), words.stillInContext),
      confirm: words.forget.confirm(entries, passages),
      isDangerous: true,
      isReady: !!data && !data.isEmpty,
      run: erase,
      onClose,
    },
    loaded({ ...preview, data }, contents),
    job && html`<progress aria-label=${words.jobs.search} value=${job.done} max=${job.total} />`,
  )
}
