// The panel over DSH's page. It runs in a frame, so that neither's styles, address or failures reach the other.
import { BASE_PATH } from '../../src/model/product.ts'
import { FIRST_VIEW, linkTo, type View } from '../address.ts'
import type { Query } from '../api.ts'
import { languageOf } from './appearance.ts'
import { WORDS } from './words.ts'

export class PanelWindow {
  readonly #dialog = Object.assign(document.createElement('dialog'), { className: 'memory-band-window' })
  readonly #close = Object.assign(document.createElement('button'), { textContent: '×' })
  readonly #frame = document.createElement('iframe')
  #session: string | undefined

  constructor(onClose: () => void) {
    const dialog = this.#dialog
    dialog.append(this.#frame, this.#close)
    dialog.addEventListener('close', () => {
      // A question that was left unanswered must not be the first thing at the next opening.
      this.#frame.contentDocument?.querySelector('dialog')?.close()
      onClose()
    })
    dialog.addEventListener('click', ({ target }) => target !== this.#frame && dialog.close())
  }

  /** On a session's project, unless the panel was last opened for that session. */
  openFor(session: string | undefined): void {
    const isSame = session === this.#session
    this.#session = session
    this.open(isSame || !session ? undefined : 'project', { session })
  }

  /** Without a view it shows what it showed last: the frame stays loaded, so a draft or an import outlasts closing. */
  open(view?: View, params?: Query): void {
    const frame = this.#frame
    const words = WORDS[languageOf(document)]
    frame.title = this.#dialog.ariaLabel = words.memory
    this.#close.ariaLabel = words.close
    const hash = view ? linkTo(view, params) : linkTo(FIRST_VIEW)
    if (frame.contentDocument?.querySelector('main')) {
      const { location } = frame.contentWindow!
      if (view) location.replace(`${BASE_PATH}/${hash}`)
    } else {
      frame.src = `${BASE_PATH}/${hash}`
      document.body.append(this.#dialog)
    }
    if (view) frame.dataset.view = view
    this.#dialog.showModal()
    frame.focus()
  }

  remove(): void {
    this.#dialog.remove()
  }
}
