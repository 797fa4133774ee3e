const MB = 1024 * 1024

/** Every size limit. Lengths of text are in UTF-16 units. `docs/troubleshooting.md` lists them for users. */
export const LIMITS = {
  /** A longer captured message is kept up to here, and marked. */
  messageChars: 1_000_000,
  noteChars: 20_000,
  /** Of one tool call or result, the start and the end that add up to this much are searchable. */
  indexedToolChars: 16_000,
  queryChars: 10_000,
  labelChars: 80,
  /** Of the tags, commands, paths or entities of one note or fact. */
  listedWords: 12,
  /** Of a note, from 1. */
  importance: 100,
  /** Of one glob. With more, matching can backtrack for long. The error `tooManyWildcards` states it. */
  wildcards: 4,
  /** A guard that is not the user's own rests after it has been overridden in so many turns. */
  overrides: 3,
  pageSize: 200,
  readChars: 100_000,
  /** A preview looks for the repeats of this many of a selection's newest entries. */
  previewedEntries: 2000,
  idsPerRequest: 1000,
  ticksPerRequest: 10_000,
  requestBytes: 2 * MB,
  importBytes: 8192 * MB,
  /** A memory card is one JSON value, so it is read whole. */
  cardBytes: 64 * MB,
  /** So is a database that is uploaded, since it has no path to be opened by. */
  uploadedDatabaseBytes: 512 * MB,
  /** Of a longer message, recall reads the start and the end. */
  questionChars: 6000,
  receipts: 2000,
  /** The largest budget of a block. */
  blockTokens: 8000,
  blockChars: 32_000,
} as const

/** A message is masked a little past its limit, so that the cut cannot leave half a secret unrecognised. */
export const MASKED_CHARS = LIMITS.messageChars + 10_000

export const isSimpleGlob = (glob: string): boolean => (glob.match(/\*+|\{/g) ?? []).length <= LIMITS.wildcards

export const DEFAULT_PAGE_SIZE = 20
