import { h, render } from 'preact'
import { App } from './app.ts'

// The token has become a cookie, and should not stay in the history or a copied link.
history.replaceState(null, '', location.pathname + location.hash)
render(h(App, {}), document.body)
