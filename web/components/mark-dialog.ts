import { h, type JSX } from 'preact'
import type { MarkPreview } from '../../src/api/results.ts'
import type { Act } from '../../src/model/act.ts'
import { api, post } from '../api.ts'
import { html } from '../html.ts'
import { type Marking, type Panel, usePanel } from '../panel.ts'
import { Dialog } from './dialog.ts'
import { phraseFacts, sentenceList, ticksOf, useTicks } from './sentences.ts'

/** Goes ahead at once if it reaches nothing but what the user has pointed at, and otherwise shows them what it would. */
export async function markOrAsk({ review }: Panel, marking: Marking): Promise<string | null> {
  const { marked, related } = marking.preview
  if (related.length === 0 && marked.length > 0 && marked.every(({ facts }) => facts.length === 0))
    return marking.run([])
  review(marking)
  return null
}

export async function setMark(panel: Panel, ref: string, mark: Act['mark'], passage?: string): Promise<string | null> {
  const preview: MarkPreview = await post(api.mark.preview, { ref, mark, passage })
  const run: Marking['run'] = (ticks) =>
    post(api.mark, { ref, passage, [mark]: true, ticks }).then(() => panel.words.withheld)
  return markOrAsk(panel, { kind: mark, preview, run })
}

export async function hidePhrase(panel: Panel, phrase: string): Promise<string | null> {
  const run: Marking['run'] = (ticks) => post(api.phrase, { phrase, ticks }).then(() => panel.words.withheld)
  return markOrAsk(panel, { kind: 'phrase', preview: await post(api.phrase.preview, { phrase }), run })
}

export function MarkDialog({ kind, preview, run, onClose }: Marking & { onClose: () => void }): JSX.Element {
  const { acts } = usePanel().words
  const [related, onTick] = useTicks(preview.related)
  const proposed = ticksOf(preview.related)
  const changed = ticksOf(related).filter(({ ticked }, at) => ticked !== proposed[at]!.ticked)
  return h(
    Dialog,
    {
      title: acts.ask[kind],
      hint: acts.later[kind],
      confirm: acts.confirm[kind],
      isReady: true,
      run: () => run(changed),
      onClose,
    },
    sentenceList(preview.marked),
    phraseFacts(preview.facts, acts.hasPhrase),
    related.length > 0 && [html`<h3>${acts.repeats}</h3>`, sentenceList(related, onTick)],
  )
}
