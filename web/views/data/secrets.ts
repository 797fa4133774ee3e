// What today's rules take for secrets in text that older rules stored.
import { h, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { SecretReport } from '../../../src/api/results.ts'
import { api, post } from '../../api.ts'
import { Action } from '../../components/actions.ts'
import { tickBox } from '../../components/entry.ts'
import { card } from '../../components/frames.ts'
import { formatTime } from '../../../src/wording/format.ts'
import { html } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'
import { linkTo } from '../../address.ts'

export function Secrets(): JSX.Element | null {
  const { words } = usePanel()
  const { secrets } = words
  const [spared, setSpared] = useState<string[]>([])
  const report = useRead(api.secrets).data
  if (!report || report.masked + report.count === 0) return null
  const listed = report.suspects.map(({ id }) => id)
  const ids = listed.filter((id) => !spared.includes(id))

  const row = ({ id, ref, time, source, passages }: SecretReport['suspects'][0]): JSX.Element => html`
    <li class="entry" key=${id}>
      ${tickBox(id, passages[0] ?? ref, ids, (ticked) => setSpared(listed.filter((other) => !ticked.includes(other))))}
      <a class="body" href=${linkTo('memories', { ref })}>
        <span class="facts"><b>${words.sources[source]}</b><time>${formatTime(time)}</time></span>
        <span class="text">${passages.join(' … ')}</span>
      </a>
    </li>
  `
  const mask = (): Promise<string> => post(api.secrets.mask, { ids }).then(({ masked }) => secrets.done(masked))
  return card(
    secrets.title,
    html`
      ${report.masked > 0 && html`<p class="hint">${secrets.masked(report.masked)}</p>`}
      ${
        report.count > 0 &&
        html`
          <p class="problem">${secrets.suspects(report.count)}</p>
          <div class="actions">
            ${ids.length > 0 && h(Action, { label: secrets.mask(ids.length), style: 'danger', run: mask })}
          </div>
          <ul class="entries">
            ${report.suspects.map(row)}
          </ul>
        `
      }
    `,
  )
}
