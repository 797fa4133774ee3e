import { h, type JSX } from 'preact'
import { diffLines, PAGE_PHRASES } from '../../../src/wording/page.ts'
import { api, post } from '../../api.ts'
import { Dialog } from '../../components/dialog.ts'
import { empty, loaded } from '../../components/frames.ts'
import { html } from '../../html.ts'
import { useLoad } from '../../load.ts'
import { usePanel } from '../../panel.ts'
import type { Which } from './decisions.ts'

interface Props {
  which: Which
  ids: string[]
  onDone: () => void
  onClose: () => void
}

/** Shows what would be added to AGENTS.md, and adds just that. */
export function ShareDialog({ which, ids, onDone, onClose }: Props): JSX.Element {
  const { words, language } = usePanel()
  const phrases = PAGE_PHRASES[language]
  const { share } = words.project
  const preview = useLoad('', () => post(api.project.share.preview, { ...which, ids }))
  async function run(): Promise<string> {
    const { path } = await post(api.project.share, { ...which, ids, asOf: preview.data!.asOf })
    onDone()
    return phrases.shared(path)
  }
  const row = ({ text, isAdded }: { text: string; isAdded: boolean }): JSX.Element =>
    isAdded ? html`<p><ins>${text}</ins></p>` : html`<p class="frame">${text}</p>`
  return h(
    Dialog,
    {
      title: share.title,
      hint: share.hint,
      confirm: share.confirm,
      isReady: !!preview.data?.added.length,
      run,
      onClose,
    },
    loaded(preview, ({ path, isNew, before, added, after }) =>
      added.length === 0
        ? empty(phrases.alreadyShared(path))
        : html`
            <p class="facts"><code>${path}</code>${isNew && html`<span class="tag">${share.newFile}</span>`}</p>
            <div class="block diff">${diffLines({ before, added, after }).map(row)}</div>
          `,
    ),
  )
}
