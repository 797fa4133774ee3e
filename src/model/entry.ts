import type { Reached } from './act.ts'

export const ROLES = ['user', 'assistant', 'tool'] as const
export const SOURCES = [...ROLES, 'note'] as const
export const AUTHORS = ['user', 'model', 'import'] as const
export const SLOTS = ['soul', 'user', 'rules', 'criteria'] as const

/** Speech that is not the user's, nor said to them, is kept as the output of these tools. */
export const OTHERS_SPEECH = { subagent: 'subagent prompt', guest: 'guest prompt', reply: 'reply to a guest' } as const

/** The id of an entry that is made from a message, or from another such entry. A compaction takes it along. */
export const idFrom = (origin: string | undefined, name: string | number | undefined): string => `${origin}:${name}`

/** The ids of all that an entry may have been made from. */
export const originsOf = (id: string): string[] => Array.from(id.matchAll(/:/g), ({ index }) => id.slice(0, index))

/** A subagent's prompt is a model's words, and so is stored as tool output is. */
export const authorOfPrompt = (isSubagents: boolean): { role: Role; tool?: string } =>
  isSubagents ? { role: 'tool', tool: OTHERS_SPEECH.subagent } : { role: 'user' }

export const MARKS = ['pinned', 'retracted', 'neverInject', 'reinstated'] as const satisfies (keyof Marks)[]

/** A value for each. */
export const byMark = <Value>(valueOf: (mark: keyof Marks) => Value): Record<keyof Marks, Value> =>
  Object.fromEntries(MARKS.map((mark) => [mark, valueOf(mark)])) as Record<keyof Marks, Value>

export type Role = (typeof ROLES)[number]
export type Source = (typeof SOURCES)[number]
export type Author = (typeof AUTHORS)[number]
export type Slot = (typeof SLOTS)[number]

/** A request and the reply that closed it, by their keys; null where there is no such message. */
export interface Exchange {
  request: number | null
  /** The assistant's last message in it. */
  closing: number | null
  /** The request after it. */
  next: number | null
}

/** A stretch of a text, in UTF-16 offsets. */
export interface Span {
  start: number
  end: number
}

/** What would break a rule. */
export interface Bans {
  /** How the shell commands begin. */
  commands?: string[]
  /** Globs of the files that are not to be written. */
  paths?: string[]
}

export const listOfBans = ({ commands = [], paths = [] }: Bans): string[] => [...commands, ...paths]

export const hasBans = (bans: Bans): boolean => listOfBans(bans).length > 0

/** What only a note has. */
export interface NoteFields extends Bans {
  author: Author
  importance: number
  tags: string[]
  durable: boolean
  slot: Slot | null
  expiresAt: number | null
  /** Refs of the entries that it rests on. */
  cites: string[]
  /** Ref of the entry that it supersedes. */
  replaces: string | null
  /** A call that would break it goes to the host's approval prompt. */
  asks?: boolean
}

/** The texts that a note has beside its own. */
export const extrasOf = (note: NoteFields | null): string[] => (note ? [...note.tags, ...listOfBans(note)] : [])

/** Changes or drops each of those. */
export function withExtras(note: NoteFields, change: (text: string) => string | null): NoteFields {
  const changed = (list: string[]): string[] => list.flatMap((text) => change(text) ?? [])
  const { tags, commands, paths } = note
  return {
    ...note,
    tags: changed(tags),
    ...(commands && { commands: changed(commands) }),
    ...(paths && { paths: changed(paths) }),
  }
}

/** The switches of an entry, which are all that can change about it. */
export interface Marks {
  pinned: boolean
  retracted: boolean
  /** Hidden from the model altogether, in search too. */
  neverInject: boolean
  /** A person said that it still holds, whatever seems to correct it. */
  reinstated: boolean
}

/** When each mark last changed; the later change wins a merge. */
export type MarkTimes = Partial<Record<keyof Marks, number>>

/** Where in a repository something was said. Null where that is not known, and for the subfolder at its top. */
export interface Origin {
  subfolder: string | null
  branch: string | null
}

/** In which ways something was said elsewhere than here. What is not known is no difference. */
export const differencesOf = (said: Origin, here: Origin | undefined): Record<keyof Origin, boolean> => ({
  branch: !!said.branch && !!here?.branch && said.branch !== here.branch,
  subfolder: !!here && !!(said.branch ?? said.subfolder) && said.subfolder !== here.subfolder,
})

/** A message or a note. */
export interface Entry extends Marks, Origin {
  /** Row number in this store; unlike `id` and `ref`, it means nothing elsewhere. */
  key: number
  id: string
  ref: string
  source: Source
  /** As a terminal would show it, without control codes. Every span is an offset into this. */
  text: string
  /** As it is stored, for what copies or rewrites it and for a person to read. For the model it is `text`. */
  verbatim: string
  /** When it was said. */
  time: number
  storedAt: number
  markedAt: MarkTimes
  session: string | null
  /** Null for a note that holds in every workspace. */
  workspace: string | null
  /** The one of its workspace's folders that it was said in. */
  folder: string | null
  /** The tool's name, for a call or a result. */
  tool: string | null
  truncated: boolean
  note: NoteFields | null
}

/** A note for all workspaces holds in each. */
export const holdsIn = (entry: Pick<Entry, 'workspace'>, workspace: string | null | undefined): boolean =>
  (entry.workspace ?? workspace) === workspace

export const isExpired = (expiresAt: number | null | undefined, now: number): boolean => (expiresAt ?? Infinity) <= now

/** Why an entry no longer holds by itself, whatever may have replaced it. */
export const ownLapseOf = (isRetracted: boolean, expiresAt: number | null | undefined, now: number): Bar | undefined =>
  isRetracted ? 'retracted' : isExpired(expiresAt, now) ? 'expired' : undefined

/** Whether a session's title may have its words: all but a real tool's output. */
export const feedsTitle = ({ source, tool }: { source: Source; tool?: string | null }): boolean =>
  source !== 'tool' || Object.values<unknown>(OTHERS_SPEECH).includes(tool)

/** "Still true" answers what was marked outdated up to then. `saidAt` is when that was said, if it is known. */
export const isAnswered = (isReinstated: boolean, saidAt: number | null | undefined, markedAt: number): boolean =>
  isReinstated && markedAt <= (saidAt ?? 0)

/** Whether it is given in every session. */
export const isStanding = ({ pinned, note }: { pinned?: boolean; note: { slot?: Slot | null } | null }): boolean =>
  !!(pinned || note?.slot)

/** Only these can date an event, or seem to correct an earlier entry. A note counts whoever wrote it. */
export const isUserMessageOrNote = ({ source }: Pick<Entry, 'source'>): boolean =>
  source === 'user' || source === 'note'

/** An entry that says something against an earlier one. */
export type Later = Pick<Entry, 'key' | 'ref' | 'time' | 'workspace' | 'neverInject'>

/** A note that stands in the place of an entry, or of the passages that its act marks. */
export interface Correction extends Later {
  act: string
  whole: boolean
}

/** A later entry that only seems to correct one, and so withholds nothing. */
export interface Guess extends Later {
  /** The value that it takes to be outdated. */
  value: string
}

/** The value of a guess that disputes a whole reply. */
export const OBJECTION = ''

/** An entry with what is in force against it. Each list has the newest first. */
export interface Statement extends Entry {
  corrections: Correction[]
  guesses: Guess[]
  /** Of a reply, the user's messages that seem to dispute it. */
  objections: Guess[]
  /** What the acts in force have on their lists. */
  reached: Reached[]
  /** For the model, the outdated values that it still has. */
  doubted?: string[]
  /** Set when its text has been blanked for the viewer, in part or whole. */
  withheld?: 'part' | 'all'
}

export const isReplaced = ({ corrections }: Pick<Statement, 'corrections'>): boolean =>
  corrections.some(({ whole }) => whole)

/** Whether it is replaced, or seems to be corrected. */
export const isSuperseded = (entry: Statement): boolean => entry.guesses.length > 0 || isReplaced(entry)

/** Why an entry is not stored. */
export type NotStored = 'blank' | 'already stored' | 'forgotten' | 'off the record'

/** What keeps an entry from a viewer. `withheld` is for one that acts have left nothing of. */
export type Bar = 'hidden' | 'withheld' | 'elsewhere' | 'tool' | 'left behind' | 'retracted' | 'expired' | 'replaced'

/** The workspace of sessions that have no directory, so that they share nothing with any other. */
export const NO_DIRECTORY = '(no directory)'

/** Where a note holds unless its writer says otherwise; undefined for all workspaces. */
export const homeOfNote = (slot: Slot | null | undefined, here: string | undefined): string | undefined =>
  isPersonal(slot) ? undefined : here

/** Whether a slot is about the user or the assistant, and so holds in every workspace. */
export const isPersonal = (slot: Slot | null | undefined): boolean => slot === 'soul' || slot === 'user'

/** Tool output is nobody's statement, and so can be neither pinned nor corrected. */
export const isSaid = ({ source }: Pick<Entry, 'source'>): boolean => source !== 'tool'
