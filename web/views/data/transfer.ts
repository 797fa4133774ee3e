import { h, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { ImportReport } from '../../../lib/memory.ts'
import { api, BASE, importFile, post } from '../../api.ts'
import { field } from '../../components/fields.ts'
import { card } from '../../components/frames.ts'
import { html } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'

function Report({ title, report }: { title: string; report: ImportReport }): JSX.Element {
  const { data } = usePanel().words
  const counts = (label: string, entries: Record<string, number>): JSX.Element[] =>
    Object.entries(entries).map(([name, count]) => html`<li>${label}: ${count} × ${name}</li>`)
  return html`
    <h3>${title}</h3>
    <ul class="report">
      ${counts(data.taken, report.taken)} ${counts(data.skipped, report.skipped)}
      ${report.erased > 0 && html`<li>${data.erased(report.erased)}</li>`}
      ${report.advice.map((line) => html`<li>${line}</li>`)}
    </ul>
  `
}

export function Transfer(): JSX.Element {
  const { words, act } = usePanel()
  const { data } = words
  const cardImport = useRead(api.stats).data?.cardImport
  const [report, setReport] = useState<ImportReport>()
  const [busyWith, setBusyWith] = useState<'import' | 'rebuild'>()

  async function run(task: 'import' | 'rebuild', work: Promise<unknown>): Promise<void> {
    setBusyWith(task)
    await act(work, data.finished)
    setBusyWith(undefined)
  }
  async function choose(event: Event): Promise<void> {
    const input = event.currentTarget as HTMLInputElement
    setReport(undefined)
    if (input.files?.[0]) await run('import', importFile(input.files[0]).then(setReport))
    input.value = ''
  }

  const exporting = html`
    <p class="hint">${data.exportPurpose}</p>
    <div class="actions">
      <a class="button solid" href="${BASE}/export" download>${data.backup}</a>
      <a class="button" href="${BASE}/export?format=jsonl" download>${data.jsonl}</a>
    </div>
  `
  const importing = html`
    <p class="hint">${data.importPurpose}</p>
    ${field(busyWith === 'import' ? words.working : data.file, html`<input type="file" disabled=${!!busyWith} onChange=${choose} />`)}
    ${report && h(Report, { title: data.finished, report })}
    ${cardImport && h(Report, { title: data.cardFound, report: cardImport })}
  `
  const rebuilding = html`
    <p class="hint">${data.rebuildPurpose}</p>
    <div class="actions">
      <button disabled=${!!busyWith} onClick=${() => run('rebuild', post(api.rebuild, {}))}>
        ${busyWith === 'rebuild' ? words.working : data.rebuild}
      </button>
    </div>
  `
  return html`<div class="columns three">
    ${card(data.export, exporting)} ${card(data.import, importing)} ${card(data.index, rebuilding)}
  </div>`
}
