// The address holds the whole view, as in #/memories?q=port&ref=…
import { type Query, queryString } from './api.ts'

export const VIEWS = ['project', 'sessions', 'memories', 'turns', 'try', 'data', 'settings'] as const
/** A receipt is opened from its answer, and has no place in the navigation. */
const ALL_VIEWS = [...VIEWS, 'receipt'] as const
export type View = (typeof ALL_VIEWS)[number]
export const FIRST_VIEW: View = 'project'
export type Params = Record<string, string | undefined>

export interface Route {
  view: View
  params: Params
}

export function currentRoute(): Route {
  const [, name, query] = /^#\/(\w+)\??(.*)/.exec(location.hash) ?? []
  return {
    view: ALL_VIEWS.find((view) => view === name) ?? FIRST_VIEW,
    params: Object.fromEntries(new URLSearchParams(query)),
  }
}

export const linkTo = (view: View, params: Query = {}): string => `#/${view}?${queryString(params)}`.replace(/\?$/, '')
