import { h, render } from 'preact'
import { App } from './app.ts'

// The token has become a cookie, and should not stay in the history or a copied link.
history.replaceState(null, '', location.pathname + location.hash)
render(h(App, {}), document.body)

// In DSH's window, keys do not reach the dialog around this frame.
addEventListener('keydown', ({ key, isComposing, target }) => {
  const isField = target instanceof Element && target.matches('textarea, select, input:not([type=checkbox])')
  const isEditing = isField && (target as HTMLInputElement).value !== ''
  if (key === 'Escape' && !isComposing && !isEditing && !document.querySelector('dialog[open]'))
    frameElement?.closest('dialog')?.close()
})

// A frame's links would add to the history of DSH's page.
addEventListener('click', (event) => {
  const link = frameElement && event.target instanceof Element && event.target.closest('a[href^="#"]')
  if (!link || event.defaultPrevented) return
  event.preventDefault()
  location.replace((link as HTMLAnchorElement).href)
})
