import type { JSX } from 'preact'
import { useEffect } from 'preact/hooks'
import { html } from '../html.ts'
import { usePanel } from '../panel.ts'
import { change, linkWith } from '../route.ts'

interface Props {
  cursor: string | undefined
  next: string | null
  /** The page that was asked for has nothing, as when its entries have just been forgotten. */
  isEmpty: boolean
}

export function Pager({ cursor, next, isEmpty }: Props): JSX.Element {
  const { words } = usePanel()
  useEffect(() => {
    if (cursor && isEmpty) change({ cursor: undefined }, { typing: true })
  }, [cursor, isEmpty])
  const link = (label: string, to: string | undefined): JSX.Element =>
    html`<a class="button" href=${linkWith({ cursor: to })} onClick=${() => scrollTo(0, 0)}>${label}</a>`
  return html`<div class="actions pages">
    ${next && link(words.nextPage, next)}${cursor && link(words.firstPage, undefined)}
  </div>`
}
