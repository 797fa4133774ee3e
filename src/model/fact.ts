// What a model has drawn from the archive.
import type { Bans, Slot } from './entry.ts'

export const FACT_KINDS = ['rule', 'decision', 'fix', 'fact'] as const

/** The rest of what a model reports. It is stored, withheld, erased and merged as facts are. */
export const REPORT_KINDS = ['handover', 'repeat', 'retirement', 'conflict', 'contradiction'] as const

export type FactKind = (typeof FACT_KINDS)[number] | (typeof REPORT_KINDS)[number]

/** A model of the host's. */
export interface ModelName {
  provider: string
  model: string
}

export const nameOfModel = ({ provider, model }: ModelName): string => `${provider}/${model}`

/** What a model said of a message. Dates are `YYYY-MM-DD`. */
export interface FactFields extends Bans {
  kind: FactKind
  /** Of a hand-over, what was done. The other reports have none. */
  statement: string
  entities: string[]
  /** A passage of its source. A hand-over and a conflict have none. */
  quote: string
  /** Passages of further messages, by their ids. */
  also?: { id: string; quote: string }[]
  /** Of a fact that tidying made of several: their ids, and those that they were made of. */
  merged?: string[]
  /** It bears on most tasks in its project. */
  always?: boolean
  /** Of a rule that the user seems to mean for every project. */
  everywhere?: boolean
  /** Of a hand-over: what was left unfinished. */
  open?: string
  happened?: string | null
  from?: string | null
  until?: string | null
  /** The old name or value that it replaces. */
  supersedes?: string | null
}

export interface Fact {
  /** Rises in the order in which this store learned them. */
  key: number
  id: string
  fields: FactFields
  /** The key of the message that it cites. The next four are that message's. */
  source: number
  ref: string
  time: number
  session: string
  workspace: string
  /** Keys of the messages that it cites, and of all that lent it words. */
  basis: number[]
  /** Ids of the facts that it replaces or retires; of a repeat or a conflict, those that it is about; of a contradiction, a note or a line of an instruction file. */
  targets: string[]
  tidied: boolean
}

/** Whether it states something about the project, unlike the other reports. Only such a one can be made a note. */
export const isStatement = ({ fields }: Pick<Fact, 'fields'>): boolean =>
  FACT_KINDS.some((kind) => kind === fields.kind)

/** Whether it has a sentence of the model's, as a statement and a hand-over do. */
export const isWorded = (fact: Pick<Fact, 'fields'>): boolean => isStatement(fact) || fact.fields.kind === 'handover'

/** The fields of a report that has none. */
export const reportOf = (kind: FactKind, quote = ''): FactFields => ({ kind, statement: '', entities: [], quote })

export const isRule = ({ fields }: Pick<Fact, 'fields'>): boolean => fields.kind === 'rule'

/** Of a note that takes its place. */
export const slotFor = (fact: Fact): Slot | undefined => (isRule(fact) ? 'rules' : undefined)

/** A successor names all that came before it, so that removing a link of the chain brings none of those back. */
export const withPredecessors = (facts: Fact[]): string[] => facts.flatMap(({ id, targets }) => [id, ...targets])

/** The times that the user said it again, or said what it has absorbed. `naming` gives its workspace's facts that name an id. */
export const repeatsOf = (fact: Fact, naming: (id: string) => Fact[]): Fact[] =>
  withPredecessors([fact])
    .flatMap(naming)
    .filter(({ fields }) => fields.kind === 'repeat')

/** Those that have the model's own words. */
export const WORDED_FIELDS = ['statement', 'open', 'entities', 'commands', 'paths', 'supersedes'] as const

/** By these its source can be found. */
export const wordsOfFact = (fields: FactFields): string =>
  WORDED_FIELDS.flatMap((name) => fields[name] || []).join('\n')

/** One call to a model: exchanges to read, or facts to tidy. */
export interface FactBatch {
  id: string
  system: string
  prompt: string
  /** The one that may be sent it. Undefined where the caller brings its own. */
  model?: ModelName
}

/** Of several at one time, the last. */
export const latestOf = (facts: Fact[]): Fact =>
  facts.reduce((latest, fact) => (fact.time >= latest.time ? fact : latest))
