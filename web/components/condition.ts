// What is wrong, with its remedy. It stands once, above the view, and the cards below do not repeat it.
import { h, type JSX } from 'preact'
import type { Message, Problem } from '../../lib/memory.ts'
import type { Health } from '../../src/api/results.ts'
import { say } from '../../src/errors/message.ts'
import type { Job } from '../../src/runtime/background.ts'
import { formatTime, hasProgress } from '../../src/wording/format.ts'
import { numberOf } from '../format.ts'
import { html } from '../html.ts'
import { usePanel } from '../panel.ts'

/** These stop everything, so every view shows them. */
const isGrave = ({ kind }: Problem): boolean => kind === 'store' || kind === 'config'

/** Whether it stands above every view already. */
export const isKnownProblem = ({ code }: Message, health?: Health): boolean =>
  health?.problems.some((problem) => isGrave(problem) && problem.reason.code === code) ?? false

/** Until it ends, forgotten text is still in the files. So every view shows it. */
const isScrub = ({ name }: Job): boolean => name === 'scrub'

function JobBar(job: Job): JSX.Element {
  const { name, done, total } = job
  const progress = html`<progress value=${done} max=${total}></progress>${numberOf(done)} / ${numberOf(total)}`
  return html`<label class="job"
    >${usePanel().words.jobs[name]}${hasProgress(job) ? progress : html`<progress />`}</label
  >`
}

export function Condition({ lost, showsAll }: { lost?: Message; showsAll: boolean }): JSX.Element {
  const { words, language, health } = usePanel()
  const alert = (reason: Message, remedy?: string): JSX.Element => html`
    <div class="problem" role="alert">
      <p>${say(reason, language)}</p>
      ${remedy && html`<p>${remedy}</p>`}
    </div>
  `
  const problems = health?.problems.filter((problem) => showsAll || isGrave(problem) || problem.kind === 'scrub') ?? []
  return lost
    ? alert(lost)
    : html`${problems.map(({ kind, reason }) => alert(reason, words.remedies[kind === 'backfill' && reason.code !== 'unreadSessions' ? 'store' : kind]))}
      ${health?.jobs.filter(isScrub).map((job) => h(JobBar, job))}`
}

/** The work in hand, and the problems that have passed. */
export function Activity(): JSX.Element {
  const { words, language, health } = usePanel()
  return html`
    ${
      !!health?.resolved.length &&
      html`<details>
        <summary>${words.resolved}</summary>
        ${health.resolved.map(({ time, reason }) => html`<p class="hint">${formatTime(time)} ${say(reason, language)}</p>`)}
      </details>`
    }
    ${health?.jobs.filter((job) => !isScrub(job)).map((job) => h(JobBar, job))}
  `
}
