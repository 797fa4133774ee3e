import type { JSX } from 'preact'
import { BASE_PATH } from '../../src/model/product.ts'
import type { Appearance } from '../appearance.ts'
import { html } from '../html.ts'
import { usePanel } from '../panel.ts'
import { linkTo, type View, VIEWS } from '../address.ts'

export function Navigation({
  view,
  isOffline,
  theme,
  toggle,
}: Appearance & { view: View; isOffline: boolean }): JSX.Element {
  const { words, health } = usePanel()
  const status = isOffline ? 'offline' : health?.status
  return html`
    <header class="rail">
      <p class="brand"><img src="${BASE_PATH}/icon.svg" alt="" width="22" height="22" />${words.name}</p>
      <nav aria-label=${words.name}>
        ${VIEWS.map((name) => html`<a href=${linkTo(name)} aria-current=${name === view && 'page'}>${words.views[name]}</a>`)}
      </nav>
      <div class="tools">
        <a class="status ${status ?? ''}" href=${linkTo('project')}>${status ? words.status[status] : words.loading}</a>
        ${
          toggle &&
          html`<button class="quiet" onClick=${toggle.language}>${words.otherLanguage}</button>
            <button class="quiet" onClick=${toggle.theme}>${words.otherTheme[theme]}</button>`
        }
      </div>
    </header>
  `
}
