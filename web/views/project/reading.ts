// What the model has read and what that cost, and the offer to read older history.
import { h, type JSX } from 'preact'
import { api, post, type ReplyOf } from '../../api.ts'
import { Action } from '../../components/actions.ts'
import { card, loaded } from '../../components/frames.ts'
import { formatTime, sentences } from '../../../src/wording/format.ts'
import { modelOf, numberOf } from '../../format.ts'
import { html } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'

type Status = ReplyOf<typeof api.facts.status.$get>

const offer = (text: string, action: JSX.Element | false | null): JSX.Element =>
  html`<div class="actions spread">
    <p>${text}</p>
    ${action}
  </div>`

function History({ history }: Status): JSX.Element {
  const { reading: words } = usePanel().words
  const { unasked, tokens, offered: model, days, reading, resumesAt, canStop } = history
  const start =
    model && h(Action, { label: words.readHistory, style: 'solid', run: () => post(api.facts.history, { model }) })
  const stop = canStop && h(Action, { label: words.stop, run: () => post(api.facts.history, { model: null }) })
  const cost = model ? words.wouldCost(modelOf(model), numberOf(tokens), days) : words.needsDsh
  return html`
    ${unasked > 0 && offer(sentences(words.unread(unasked), cost), start)}
    ${reading > 0 && offer(sentences(words.beingRead(reading), resumesAt !== null && words.resumes(formatTime(resumesAt))), stop)}
  `
}

function State(status: Status): JSX.Element {
  const { reading: words } = usePanel().words
  const { enabled, facts, waiting, rejected, tokensToday, tokensPerDay, tokensInAll, retryAt } = status
  const retry = h(Action, { label: words.retry, run: () => post(api.facts.retry, {}).then(() => words.retrying) })
  return html`
    <p class="hint">${enabled ? words.purpose : words.off}</p>
    <p class="facts">
      <span>${words.spent(numberOf(tokensToday), numberOf(tokensPerDay), numberOf(tokensInAll))}</span>
      <span>${words.counts(facts, waiting, rejected)}</span>
    </p>
    ${retryAt !== null && offer(words.nextTry(formatTime(retryAt)), retry)} ${enabled && h(History, status)}
  `
}

export function Reading(): JSX.Element {
  return card(
    usePanel().words.reading.title,
    loaded(useRead(api.facts.status), (status) => h(State, status)),
  )
}
