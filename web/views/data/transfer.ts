import { h, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import { say } from '../../../src/errors/message.ts'
import type { ImportReport } from '../../../src/api/results.ts'
import { BASE_PATH } from '../../../src/model/product.ts'
import { api, post } from '../../api.ts'
import { Action } from '../../components/actions.ts'
import { Choice } from '../../components/fields.ts'
import { card } from '../../components/frames.ts'
import { html } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'

function Report({ title, report }: { title: string; report: ImportReport }): JSX.Element {
  const {
    words: { data },
    language,
  } = usePanel()
  const names: Record<string, string> = data.counted
  const counts = (label: string, entries: Record<string, number>): JSX.Element[] =>
    Object.entries(entries).map(([name, count]) => html`<li>${label}${count} × ${names[name] ?? name}</li>`)
  const remarks = report.remarks?.map((remark) => say(remark, language)) ?? report.advice
  return html`
    <h3>${title}</h3>
    <ul class="report">
      ${counts(data.taken, report.taken)} ${counts(data.skipped, report.skipped)}
      ${report.erased > 0 && html`<li>${data.erased(report.erased)}</li>`}
      ${remarks.map((line) => html`<li>${line}</li>`)}
    </ul>
    ${report.joins?.map((join) => h(Action, { label: data.joinThem(join.from, join.to), run: () => post(api.workspaces.move, join).then(() => data.moved) }))}
  `
}

export function Transfer(): JSX.Element {
  const { words, language, importing: task } = usePanel()
  const { data } = words
  const cardImport = useRead(api.stats).data?.cardImport

  const [isOwn, setOwn] = useState(true)

  function choose(event: Event): void {
    const input = event.currentTarget as HTMLInputElement
    if (input.files?.[0]) task.start({ file: input.files[0], isOwn })
    // So that the same file can be chosen again.
    input.value = ''
  }

  const exporting = html`
    <p class="hint">${data.exportPurpose}</p>
    <div class="actions">
      <a class="button solid" href="${BASE_PATH}/export" download>${data.backup}</a>
      <a class="button" href="${BASE_PATH}/export?format=jsonl" download>${data.jsonl}</a>
    </div>
  `
  const importing = html`
    <p class="hint">${data.importPurpose}</p>
    ${h(Choice, { label: data.whose, options: Object.entries(data.owners), value: isOwn ? 'own' : 'anothers', onChange: (owner) => setOwn(owner === 'own') })}
    <div class="actions">
      <label class="button" aria-disabled=${task.isRunning}>
        ${task.isRunning ? words.working : data.file}<input
          class="unseen"
          type="file"
          disabled=${task.isRunning}
          onChange=${choose}
        />
      </label>
    </div>
    ${task.failure && html`<p class="problem" role="alert">${say(task.failure, language)}</p>`}
    ${task.result && h(Report, { title: data.finished, report: task.result })}
    ${cardImport && h(Report, { title: data.cardFound, report: cardImport })}
  `
  const rebuilding = html`
    <p class="hint">${data.rebuildPurpose}</p>
    <div class="actions">
      ${h(Action, { label: data.rebuild, run: () => post(api.rebuild, {}).then(() => data.finished) })}
    </div>
  `
  return html`<div class="columns three">
    ${card(data.export, exporting)} ${card(data.import, importing)} ${card(data.index, rebuilding)}
  </div>`
}
