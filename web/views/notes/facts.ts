import type { JSX } from 'preact'
import { api } from '../../api.ts'
import { factList } from '../../components/facts.ts'
import { card, loaded } from '../../components/frames.ts'
import { html } from '../../html.ts'
import { useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'
import { linkWith, type Params } from '../../route.ts'

const LISTED = { latest: 20, ofEntity: 200 }

export function Facts({ params: { workspace, entity } }: { params: Params }): JSX.Element {
  const { facts: words } = usePanel().words
  const limit = entity ? LISTED.ofEntity : LISTED.latest
  const list = loaded(
    useRead(api.facts, { workspace, entity, limit }),
    ({ facts, entities }) => html`
      <p class="facts">
        ${
          entity
            ? html`<b>${entity}</b><a href=${linkWith({ entity: undefined })}>${words.all}</a>`
            : entities.map(
                ({ name, facts: count }) =>
                  html`<a class="tag" href=${linkWith({ entity: name })}>${name} ${count}</a>`,
              )
        }
      </p>
      ${factList(facts)}
    `,
  )
  return card(words.title, [html`<p class="hint">${words.purpose}</p>`, list])
}
