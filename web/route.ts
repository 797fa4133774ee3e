// Follows and changes the panel's address.
import { useEffect, useState } from 'preact/hooks'
import { currentRoute, linkTo, type Route } from './address.ts'
import type { Query } from './api.ts'

/** The current view with some of its parameters changed. */
export function linkWith(changes: Query): string {
  const { view, params } = currentRoute()
  return linkTo(view, { ...params, ...changes })
}

/** Typing replaces the history entry, so that going back does not undo it a letter at a time. DSH's history is left alone. */
export function change(changes: Query, { typing = false } = {}): void {
  history[typing || frameElement ? 'replaceState' : 'pushState'](null, '', linkWith(changes))
  dispatchEvent(new Event('hashchange'))
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute)
  useEffect(() => {
    const follow = (): void => setRoute(currentRoute())
    follow()
    addEventListener('hashchange', follow)
    return () => removeEventListener('hashchange', follow)
  }, [])
  return route
}
