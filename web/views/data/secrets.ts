// What today's rules take for secrets in text that older rules stored.
import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { SecretReport } from '../../../lib/memory.ts'
import { api, post } from '../../api.ts'
import { card } from '../../components/frames.ts'
import { timeOf } from '../../format.ts'
import { html } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'
import { linkTo } from '../../route.ts'

export function Secrets(): JSX.Element | null {
  const { words, act } = usePanel()
  const { secrets } = words
  const [spared, setSpared] = useState<string[]>([])
  const report = useRead(api.secrets).data
  if (!report || report.masked + report.count === 0) return null
  const ids = report.suspects.map(({ id }) => id).filter((id) => !spared.includes(id))

  const row = ({ id, ref, time, source, passages }: SecretReport['suspects'][0]): JSX.Element => html`
    <li class="entry" key=${id}>
      <input
        type="checkbox"
        aria-label=${passages[0]}
        checked=${ids.includes(id)}
        onChange=${() => setSpared(spared.includes(id) ? spared.filter((other) => other !== id) : [...spared, id])}
      />
      <a class="body" href=${linkTo('memories', { ref })}>
        <span class="facts"><b>${words.sources[source]}</b><time>${timeOf(time)}</time></span>
        <span class="text">${passages.join(' … ')}</span>
      </a>
    </li>
  `
  const mask = (): Promise<boolean> => act(post(api.secrets.mask, { ids }), ({ masked }) => secrets.done(masked))
  return card(
    secrets.title,
    html`
      ${report.masked > 0 && html`<p class="hint">${secrets.masked(report.masked)}</p>`}
      ${
        report.count > 0 &&
        html`
          <p class="problem">${secrets.suspects(report.count)}</p>
          <div class="actions">
            <button class="danger" disabled=${ids.length === 0} onClick=${mask}>${secrets.mask(ids.length)}</button>
          </div>
          <ul class="entries">
            ${report.suspects.map(row)}
          </ul>
        `
      }
    `,
  )
}
