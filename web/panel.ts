import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import type { Health, Language } from '../lib/memory.ts'
import type { Words } from './locales/en.ts'

export interface Selection {
  ids?: string[]
  containing?: string
  workspace?: string
  session?: string
  from?: string
  to?: string
}

/** What every view shares. */
export interface Panel {
  words: Words
  language: Language
  health: Health | undefined
  /** Changes when the store does, and makes each view load again. */
  revision: string
  /** Runs a change, shows its outcome, and resolves with whether it worked. */
  act: <Result>(change: Promise<Result>, outcome?: string | ((result: Result) => string)) => Promise<boolean>
  /** Opens the preview from which a selection can be forgotten. */
  forget: (selection: Selection) => void
}

export const PanelContext = createContext<Panel | undefined>(undefined)

export const usePanel = (): Panel => useContext(PanelContext)!
