// What the model is given, and why.
import type { Source } from './entry.ts'

export type BlockKind = 'standing' | 'brief' | 'band' | 'recall' | 'remedy' | 'refill' | 'reminder' | 'guard'

/** Why an entry was chosen. */
export interface Why {
  /** The question's words that it has, or has a synonym of. */
  words: string[]
  /** What else spoke for it. */
  signals: Signal[]
  score: number
  /** For a line that is a model's summary, the id of that fact. */
  fact?: string
}

export const UNRANKED: Why = { words: [], signals: [], score: 0 }

export const because = (signal: Signal): Why => ({ ...UNRANKED, signals: [signal] })

export const becauseOfFact = (fact: string): Why => ({ ...because('fact'), fact })

export type Signal =
  | 'entity'
  | 'date'
  | 'meaning'
  | 'neighbour'
  | 'association'
  | 'correction'
  | 'scene'
  | 'last-work'
  | 'remedy'
  /** Only in the receipts of format 4: the line points to its entry, and quotes none of it. */
  | 'pointer'
  | 'fact'

export interface BlockItem {
  id: string
  ref: string
  source: Source
  time: number
  /** The excerpt, as the block shows it. */
  text: string
  why: Why
}

/** These are decided by the host, which keeps the deadline. */
const HOST_SILENCES = ['deadline', 'failure'] as const

export type Silence =
  'small-talk' | 'no-match' | 'weak-match' | 'already-shown' | 'over-budget' | (typeof HOST_SILENCES)[number]

export const isHostsSilence = (silence: Silence | null): boolean => HOST_SILENCES.some((own) => own === silence)

export interface Block {
  kind: BlockKind
  /** Exactly what the model gets; '' for silence. */
  text: string
  tokens: number
  /** The tokens that it had room for, if it was packed. */
  budget?: number
  items: BlockItem[]
  silence?: Silence
}

/** As the model gets them. */
export const textOfBlocks = (blocks: Block[]): string => blocks.flatMap(({ text }) => text || []).join('\n')

/** Why a turn's recall said nothing; null if it spoke, or was not due. */
export const silenceOf = (blocks: Block[]): Silence | null =>
  blocks.find(({ kind }) => kind === 'recall')?.silence ?? null

export interface Budget {
  tokens: number
  chars?: number
}
