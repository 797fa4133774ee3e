// The address holds the whole view, as in #/memories?q=port&ref=…
import { useEffect, useState } from 'preact/hooks'
import { type Query, queryString } from './api.ts'

export const VIEWS = ['project', 'sessions', 'memories', 'turns', 'try', 'data', 'settings'] as const
/** A receipt is opened from its answer, and has no place in the navigation. */
export type View = (typeof VIEWS)[number] | 'receipt'
export type Params = Record<string, string | undefined>

export interface Route {
  view: View
  params: Params
}

function currentRoute(): Route {
  const [, name, query] = /^#\/(\w+)\??(.*)/.exec(location.hash) ?? []
  return {
    view: [...VIEWS, 'receipt' as const].find((view) => view === name) ?? 'project',
    params: Object.fromEntries(new URLSearchParams(query)),
  }
}

export const linkTo = (view: View, params: Query = {}): string => `#/${view}?${queryString(params)}`.replace(/\?$/, '')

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
