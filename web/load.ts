// Every view loads through here, so all keep their content through a failure and come back after it.
import { useEffect, useRef, useState } from 'preact/hooks'
import { type ApiError, get, type QueryOf, queryString, type Readable, type ReplyOf } from './api.ts'
import { usePanel } from './panel.ts'

/** Lets a burst of keystrokes become one request. */
const SETTLE_MS = 80
const RETRY_MS = 2000

export interface Loaded<Data> {
  data?: Data
  error?: ApiError
  /** False while `data` is still that of an earlier key. */
  isCurrent: boolean
}

/** Loads at once when `key` changes, and after any load in hand when `revision` does. A late reply is dropped. */
export function useLoad<Data>(key: string, load: () => Promise<Data>, revision = ''): Loaded<Data> {
  const [state, setState] = useState<{ key?: string; data?: Data; error?: ApiError }>({})
  const latest = useRef({ revision, isLoading: false }).current
  if (!latest.isLoading) latest.revision = revision
  useEffect(() => {
    let isWanted = true
    let timer: ReturnType<typeof setTimeout>
    async function start(): Promise<void> {
      latest.isLoading = true
      const outcome = await load().then(
        (data) => ({ key, data, error: undefined }),
        (error: ApiError) => (error.mayPass ? { error } : { key, data: undefined, error }),
      )
      if (!isWanted) return
      latest.isLoading = false
      setState((earlier) => ({ ...earlier, ...outcome }))
      if (outcome.error?.mayPass) after(RETRY_MS)
    }
    const after = (milliseconds: number): void => void (timer = setTimeout(() => void start(), milliseconds))
    after(state.data ? SETTLE_MS : 0)
    return () => {
      isWanted = false
      clearTimeout(timer)
    }
  }, [key, latest.revision])
  return { data: state.data, error: state.error, isCurrent: state.key === key }
}

/** Kept up to date with the store. */
export const useLive = <Data>(key: string, load: () => Promise<Data>): Loaded<Data> =>
  useLoad(key, load, usePanel().revision)

export const useRead = <Route extends Readable>(route: Route, query?: QueryOf<Route>): Loaded<ReplyOf<Route['$get']>> =>
  useLive(`${route.$path()}?${queryString(query ?? {})}`, () => get(route, query))
