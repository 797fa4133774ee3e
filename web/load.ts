import { useEffect, useState } from 'preact/hooks'
import { type ApiError, get, type QueryOf, queryString, type Readable, type ReplyOf } from './api.ts'
import { usePanel } from './panel.ts'

/** Lets a burst of keystrokes become one request. */
const SETTLE_MS = 80

export interface Loaded<Data> {
  data?: Data
  error?: ApiError
}

/** Loads whenever `key` changes. What was loaded before stays in view meanwhile, and a late reply is dropped. */
export function useLoad<Data>(key: string, load: () => Promise<Data>): Loaded<Data> {
  const [state, setState] = useState<Loaded<Data>>({})
  useEffect(() => {
    let isCurrent = true
    const start = (): void =>
      void load().then(
        (data) => isCurrent && setState({ data }),
        (error: ApiError) => isCurrent && setState({ error }),
      )
    const timer = setTimeout(start, state.data ? SETTLE_MS : 0)
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [key])
  return state
}

/** A route's reply, kept up to date with the store. */
export function useRead<Route extends Readable>(route: Route, query?: QueryOf<Route>): Loaded<ReplyOf<Route['$get']>> {
  return useLoad(`${route.$path()}?${queryString(query ?? {})} ${usePanel().revision}`, () => get(route, query))
}
