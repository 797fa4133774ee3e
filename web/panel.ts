import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import type { Health, ImportReport, Language, Message, Source } from '../lib/memory.ts'
import type { Words } from './locales/en.ts'
import type { Task } from './task.ts'

export interface Selection {
  ids?: string[]
  containing?: string
  workspace?: string
  session?: string
  source?: Source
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
  /** Tells the user how a change ended, and has the views load again. */
  report: (outcome: { result?: unknown; failure?: Message }) => void
  /** Opens the preview from which a selection can be forgotten. */
  forget: (selection: Selection) => void
  /** How many times that has been done. */
  forgettings: number
  /** Here, so that it and its report outlast the view that began it. */
  importing: Task<File, ImportReport>
}

export const PanelContext = createContext<Panel | undefined>(undefined)

export const usePanel = (): Panel => useContext(PanelContext)!
