// What a new session would get, for Try.
import { h, type JSX } from 'preact'
import type { Trial } from '../../src/api/results.ts'
import { api, post, TIME_ZONE } from '../api.ts'
import { html } from '../html.ts'
import { type Loaded, useLive } from '../load.ts'
import { usePanel } from '../panel.ts'
import { Block } from './block.ts'

export const useTrial = (workspace: string | undefined, question?: string): Loaded<Trial> =>
  useLive(JSON.stringify([workspace, question]), () => post(api.try, { workspace, question, timeZone: TIME_ZONE }))

/** What bears on the message first, though the model gets it last. */
export function Given({ blocks, overflow }: Trial): JSX.Element {
  const { notes } = usePanel().words
  return html`
    ${overflow.length > 0 && html`<p class="problem">${notes.overflow(overflow.length)}</p>`}
    ${blocks.toReversed().map((block, at) => h(Block, { ...block, key: block.kind === 'reminder' ? at : block.kind }))}
  `
}
