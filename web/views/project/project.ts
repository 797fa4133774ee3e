import { h, type JSX } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { ProjectLine, ProjectPage } from '../../../src/api/results.ts'
import { api, post } from '../../api.ts'
import { Activity } from '../../components/condition.ts'
import { tickBox } from '../../components/entry.ts'
import { WorkspaceChoice } from '../../components/fields.ts'
import { card, loaded } from '../../components/frames.ts'
import { numberOf } from '../../format.ts'
import { html, valueOf } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'
import { linkTo, type Params } from '../../address.ts'
import { change } from '../../route.ts'
import type { Which } from './decisions.ts'
import { NewNote } from './new-note.ts'
import { Reading } from './reading.ts'
import { Sections } from './sections.ts'
import { ShareDialog } from './share.ts'

function Page({ page, which, query }: { page: ProjectPage; which: Which; query: string }): JSX.Element {
  const { project } = usePanel().words
  const { workspace, label, lines, tokens } = page
  const [picked, setPicked] = useState<string[]>()
  const [isPreviewing, setPreviewing] = useState(false)
  // It only dates what is new, so a failure costs nothing.
  useEffect(() => void post(api.project.visit, { workspace }).catch(() => {}), [lines.length])
  const boxOf = picked && (({ id, text }: ProjectLine): JSX.Element => tickBox(id, text, picked, setPicked))
  const given = lines.filter((line) => line.given === 'opening').length
  return html`
    <article class="card sheet" aria-label=${label}>
      <header>
        <p class="hint">
          ${lines.length > 0 && project.summary(given, lines.length, numberOf(tokens))}${' '}
          ${lines.length > 0 && html`<a href=${linkTo('try', { workspace })}>${project.asGiven}</a>`}
        </p>
        <div class="actions">
          ${picked && html`<button onClick=${() => setPicked(undefined)}>${project.share.cancel}</button>`}
          ${
            lines.length > 0 &&
            html`<button
              class=${picked ? 'solid' : ''}
              aria-disabled=${picked?.length === 0}
              onClick=${() => (picked ? setPreviewing(picked.length > 0) : setPicked([]))}
            >
              ${picked ? project.share.preview(picked.length) : project.share.start}
            </button>`
          }
        </div>
      </header>
      ${h(Sections, { page, which, query, boxOf })}
    </article>
    ${isPreviewing && h(ShareDialog, { which, ids: picked ?? [], onDone: () => setPicked(undefined), onClose: () => setPreviewing(false) })}
  `
}

export function Project({ params: { workspace: chosen, session, q = '' } }: { params: Params }): JSX.Element {
  const { words } = usePanel()
  const asked = chosen ? { workspace: chosen } : { session }
  const page = useRead(api.project, asked)
  const { workspace, label } = page.data ?? {}
  const isStored = !!useRead(api.workspaces).data?.workspaces.some(({ path }) => path === workspace)
  // The project that it opened on stays, though another is worked in meanwhile.
  useEffect(() => {
    if (isStored && !chosen && !session) change({ workspace }, { typing: true })
  }, [isStored, workspace, chosen, session])
  const choice = {
    isRequired: true,
    value: workspace,
    unlisted: label,
    onChange: (value: string) => change({ workspace: value, session: undefined }),
  }
  return html`
    ${h(Activity, {})}
    <div class="project">
      <div class="stack">
        <div class="filters">
          ${workspace && h(WorkspaceChoice, choice)}
          <input
            type="search"
            aria-label=${words.project.search}
            placeholder=${words.project.search}
            value=${q}
            onInput=${(event: Event) => change({ q: valueOf(event) }, { typing: true })}
          />
        </div>
        ${loaded(page, (data) => h(Page, { key: data.workspace, page: data, which: asked.session ? asked : { workspace }, query: q.trim() }))}
      </div>
      <aside class="stack">
        ${card(words.notes.add, h(NewNote, { workspace: isStored || session ? (workspace ?? null) : null }))}
        ${h(Reading, {})}
      </aside>
    </div>
  `
}
