// The panel's language and theme: DSH's in its window, and otherwise this browser's choice.
import { useEffect, useLayoutEffect, useState } from 'preact/hooks'
import { NAME } from '../src/model/product.ts'
import type { Language } from '../lib/memory.ts'
import { LANGUAGES } from '../src/errors/message.ts'
import { coloursOf, languageOf, type Theme, themeOf, watchAppearance } from './dsh/appearance.ts'

export interface Appearance {
  language: Language
  theme: Theme
  /** Not in DSH's window, which has settings of its own for both. */
  toggle?: { language: () => void; theme: () => void }
}

function useChoice<Value extends string>(name: string, choices: Value[], initial: Value): [Value, () => void] {
  const key = `${NAME}.${name}`
  const [value, setValue] = useState(choices.find((choice) => choice === localStorage.getItem(key)) ?? initial)
  const toggle = (): void => {
    const next = choices.find((choice) => choice !== value)!
    localStorage.setItem(key, next)
    setValue(next)
  }
  return [value, toggle]
}

export function useAppearance(): Appearance {
  const host = frameElement?.ownerDocument
  const [, setChanges] = useState(0)
  const [language, toggleLanguage] = useChoice<Language>('language', [...LANGUAGES], languageOf())
  const [theme, toggleTheme] = useChoice<Theme>(
    'theme',
    ['light', 'dark'],
    matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
  )
  const appearance: Appearance = host
    ? { language: languageOf(host), theme: themeOf(host) }
    : { language, theme, toggle: { language: toggleLanguage, theme: toggleTheme } }

  useEffect(() => host && watchAppearance(host, () => setChanges((count) => count + 1)), [])
  useLayoutEffect(() => {
    const root = document.documentElement
    root.lang = appearance.language
    root.dataset.theme = appearance.theme
    root.classList.toggle('framed', !!host)
    for (const [property, value] of host ? coloursOf(host) : []) root.style.setProperty(property, value)
  })
  return appearance
}
