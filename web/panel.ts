import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import type { Language, Message } from '../lib/memory.ts'
import type { Health, ImportReport, MarkPreview } from '../src/api/results.ts'
import type { Act } from '../src/model/act.ts'
import type { api, BodyOf } from './api.ts'
import type { Tick } from './components/sentences.ts'
import type { Words } from './locales/en.ts'
import type { Task } from './task.ts'

export type Selection = BodyOf<typeof api.forget.$post>

/** A mark or a correction that waits for the user's ticks. */
export interface Marking {
  kind: Act['mark'] | 'correction' | 'phrase'
  preview: MarkPreview
  /** Resolves to what the user is then told. */
  run: (ticks: Tick[]) => Promise<string>
}

export interface Upload {
  file: File
  isOwn: boolean
}

/** What every view shares. */
export interface Panel {
  words: Words
  language: Language
  health: (Health & { autoCapture: boolean }) | undefined
  /** Changes when the store does, and makes each view load again. */
  revision: string
  /** Tells the user how a change ended, unless its result is null, and has the views load again. */
  report: (outcome: { result?: unknown; failure?: Message }) => void
  /** Opens the list of what a mark would reach. */
  review: (marking: Marking) => void
  /** Opens the preview from which a selection can be forgotten. */
  forget: (selection: Selection) => void
  /** How many times that has been done. */
  forgettings: number
  /** Here, so that it and its report outlast the view that began it. */
  importing: Task<Upload, ImportReport>
}

export const PanelContext = createContext<Panel | undefined>(undefined)

export const usePanel = (): Panel => useContext(PanelContext)!
