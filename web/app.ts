import { type FunctionComponent, h, type JSX } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { Language } from '../lib/memory.ts'
import { api, get } from './api.ts'
import { ForgetDialog } from './components/forget-dialog.ts'
import { Navigation } from './components/navigation.ts'
import { html } from './html.ts'
import { useLoad } from './load.ts'
import { en } from './locales/en.ts'
import { zh } from './locales/zh.ts'
import { type Panel, PanelContext, type Selection } from './panel.ts'
import { type Params, useRoute, type View } from './route.ts'
import { Data } from './views/data/data.ts'
import { Memories } from './views/memories/memories.ts'
import { Notes } from './views/notes/notes.ts'
import { Overview } from './views/overview.ts'
import { Try } from './views/try.ts'
import { Turns } from './views/turns.ts'

const POLL_MS = 2000
const NOTICE_MS = 8000

const PAGES: Record<View, FunctionComponent<{ params: Params }>> = {
  overview: Overview,
  memories: Memories,
  turns: Turns,
  try: Try,
  notes: Notes,
  data: Data,
}

/** A choice that this browser keeps. */
function useChoice<Value extends string>(name: string, choices: Value[], initial: Value): [Value, () => void] {
  const key = `dsh-memory-band.${name}`
  const [value, setValue] = useState(choices.find((choice) => choice === localStorage.getItem(key)) ?? initial)
  const toggle = (): void => {
    const next = choices.find((choice) => choice !== value)!
    localStorage.setItem(key, next)
    setValue(next)
  }
  return [value, toggle]
}

export function App(): JSX.Element {
  const { view, params } = useRoute()
  const [language, toggleLanguage] = useChoice<Language>(
    'language',
    ['en', 'zh'],
    navigator.language.startsWith('zh') ? 'zh' : 'en',
  )
  const [theme, toggleTheme] = useChoice(
    'theme',
    ['light', 'dark'],
    matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
  )
  const [polls, setPolls] = useState(0)
  const [notice, setNotice] = useState<{ text: string; failed?: boolean }>()
  const [forgetting, setForgetting] = useState<Selection>()
  const { data: health, error } = useLoad(String(polls), () => get(api.health))
  const words = { en, zh }[language]
  const poll = (): void => setPolls((count) => count + 1)

  // The next poll waits for the last one's answer, however slow that is.
  useEffect(() => {
    const timer = setTimeout(poll, POLL_MS)
    return () => clearTimeout(timer)
  }, [health, error])
  useEffect(() => {
    const timer = setTimeout(() => setNotice(undefined), NOTICE_MS * (notice?.failed ? 4 : 1))
    return () => clearTimeout(timer)
  }, [notice])
  useEffect(() => {
    document.documentElement.lang = language
    document.documentElement.dataset.theme = theme
    document.title = `${words.views[view]} · ${words.name}`
  }, [language, theme, view])

  const panel: Panel = {
    words,
    language,
    health,
    revision: error ? 'offline' : (health?.revision ?? ''),
    forget: setForgetting,
    act: (change, outcome = words.saved) =>
      change
        .then(
          (result) => ({ text: typeof outcome === 'string' ? outcome : outcome(result), failed: false }),
          (failure: Error) => ({ text: failure.message, failed: true }),
        )
        .then((next) => {
          setNotice(next)
          poll()
          return !next.failed
        }),
  }

  return h(
    PanelContext.Provider,
    { value: panel },
    h(Navigation, { view, isOffline: error !== undefined, theme, toggleLanguage, toggleTheme }),
    html`
      <main>
        <header class="page">
          <h1>${words.views[view]}</h1>
          <p>${words.purposes[view]}</p>
        </header>
        ${h(PAGES[view], { params })}
      </main>
      <div role="status">${notice && html`<p class="notice ${notice.failed ? 'failed' : ''}">${notice.text}</p>`}</div>
    `,
    forgetting && h(ForgetDialog, { selection: forgetting, onClose: () => setForgetting(undefined) }),
  )
}
