// The one way in. Whether text may be stored is decided here, for capture, backfill, notes and every import.
import { byMark, type Entry, type NotStored, type Source, withExtras } from '../model/entry.ts'
import { LIMITS, MASKED_CHARS } from '../model/limits.ts'
import type { Db } from '../store/db.ts'
import { entryWithId, hasMessageAt, insertEntry, keyOfId, type NewEntry } from '../store/entries.ts'
import { saveSteering } from '../store/exchanges.ts'
import {
  addOffRecord,
  beginOffTurn,
  endOffTurns,
  exclusionsOn,
  isForgotten,
  type StoredExclusion,
  tombstoneOf,
} from '../store/exclusions.ts'
import { type NamedPath, savePath } from '../store/folders.ts'
import { hashOf, refOf } from '../store/ids.ts'
import { awaitedState } from '../store/mirror.ts'
import { deleteReceiptsOf } from '../store/receipts.ts'
import { gapsIn } from '../store/rewrite.ts'
import { findSession, type Session, setDeferred } from '../store/sessions.ts'
import type { Masker } from '../text/secrets/mask.ts'
import { hideAgain } from './awaited.ts'
import * as exclusions from './exclusions.ts'
import { lineageOf, restrictionsAt, restrictionsOn, wasOffRecord } from './restrictions.ts'
import { marksOn, viewerOf, withCorrections } from './visibility.ts'
import { escapesPauses } from './withholding.ts'

const UNMARKED = byMark(() => false)
const TITLE_CHARS = 200

export interface WriteAccess {
  db: Db
  masker: Masker
}

type Excluded = 'forgotten' | 'turned away before' | 'said in a pause' | 'offered in a pause'

export type Draft = Pick<NewEntry, 'id' | 'source' | 'text' | 'time' | 'session'> &
  Partial<Omit<NewEntry, 'folder'>> & { workspace: NamedPath | null; queued?: boolean; joinsTurn?: boolean }

/** For an imported message whose own id is lost. It and the real message stand for each other. */
export const standInId = (session: string, time: number, role: Source): string => `stand-in:${session}:${time}:${role}`

const realIdOf = (standIn: string): string => `real:${standIn}`

/** The ids to keep out once an entry is forgotten. */
export const idsOf = ({ id, session, time, source }: Entry): string[] =>
  source === 'note' ? [id] : [id, realIdOf(standInId(session!, time, source))]

/** Whether it has been forgotten, under its own id or as the message that it stands for or that stands for it. */
export function isForgottenEntry(
  db: Db,
  { id, session, time, source }: Pick<Entry, 'id' | 'session' | 'time' | 'source'>,
): boolean {
  if (isForgotten(db, id)) return true
  if (source === 'note') return false
  const standIn = standInId(session!, time, source)
  return isForgotten(db, id === standIn ? realIdOf(standIn) : standIn)
}

/** Make one inside a transaction, and use it for that transaction only. */
export class Admission {
  readonly #db: Db
  readonly #masker: Masker
  readonly #listed: Set<string> | undefined
  readonly #restrictions = new Map<string, exclusions.Restrictions[]>()

  /**
   * For an import, `listed` has the ids of the exclusions that its file lists. The file's writer held its entries in
   * spite of those, so they bar none of them, or a backup could not be restored. Those made here bar everything.
   */
  constructor({ db, masker }: WriteAccess, listed?: Set<string>) {
    this.#db = db
    this.#masker = masker
    this.#listed = listed
  }

  /** Masks and stores an entry, or says why not. Its session must be stored. */
  admit(draft: Draft): NotStored | 'stored' {
    const isBlank = !/\S/.test(draft.text)
    // A message that is only queued, or only an image, still takes its turn off the record.
    if (isBlank && draft.source !== 'user') return 'blank'
    // Masked even if it is refused, for the masker to learn what later messages may repeat.
    const mask = (text: string): string => this.#masker.mask(text)
    const masked = mask(draft.text.slice(0, MASKED_CHARS))
    const known = this.#refusalById(draft)
    const exclusion = known ? undefined : this.#turnAway(draft)
    const refusal = known ?? (exclusion && (exclusion === 'forgotten' ? exclusion : 'off the record'))
    if (draft.source === 'user' && !draft.queued) this.#noteTurn(draft, exclusion)
    // The receipt of its turn may have been saved first.
    if (draft.source === exclusions.SOURCE_OF_RECEIPTS && refusal === 'off the record')
      deleteReceiptsOf(this.#db, [refOf(draft.id)])
    if (isBlank || draft.queued) return 'blank'
    if (refusal) return refusal
    const text = masked.slice(0, LIMITS.messageChars).toWellFormed()
    const awaited = awaitedState(this.#db, refOf(draft.id))
    if (awaited?.isGapped && awaited.text !== hashOf(text)) return 'forgotten'

    if (draft.workspace) savePath(this.#db, draft.workspace)
    insertEntry(this.#db, {
      ...UNMARKED,
      storedAt: Date.now(),
      markedAt: {},
      tool: null,
      ...draft,
      folder: draft.workspace?.path ?? null,
      subfolder: draft.subfolder ?? null,
      branch: draft.branch ?? null,
      text,
      truncated: draft.truncated === true || Math.max(masked.length, draft.text.length) > LIMITS.messageChars,
      note: draft.note ? withExtras(draft.note, mask) : null,
    })
    if (draft.joinsTurn) saveSteering(this.#db, keyOfId(this.#db, draft.id)!)
    if (awaited) hideAgain(this.#db, entryWithId(this.#db, draft.id)!, awaited)
    return 'stored'
  }

  /** A part of a message must not bring back what the user has put away with the whole. */
  refusalOfPart(wholeId: string): NotStored | undefined {
    const db = this.#db
    const [whole] = withCorrections(db, viewerOf(false), [entryWithId(db, wholeId) ?? []].flat())
    if (isForgotten(db, wholeId) || (whole && (marksOn(whole).size > 0 || gapsIn(db, [whole.key]).size > 0)))
      return 'forgotten'
    return tombstoneOf(db, wholeId)?.certain ? 'off the record' : undefined
  }

  /** The title as it may be stored. It is made from the conversation, so none of that may be excluded. */
  titleOf(session: Session, title: string, time: number): string | null {
    const isExcluded =
      exclusions.isPartlyExcluded(
        restrictionsOn(
          this.#db,
          session,
          session.workspaceHash,
          (exclusion) => exclusions.takesTitle(exclusion) && this.#applies(exclusion),
        ),
        time,
      ) || lineageOf(this.#db, session).some(({ id }) => findSession(this.#db, id)?.titleErased)
    return isExcluded ? null : this.#masker.mask(title).slice(0, TITLE_CHARS).toWellFormed()
  }

  /** Its session need not be stored. */
  admitsReceipt(session: Session, receipt: Pick<Draft, 'id' | 'time' | 'joinsTurn'>): boolean {
    const places = restrictionsAt(this.#db, { session, folder: session.workspace }, this.#applies)
    return !this.#exclusionOf({ ...receipt, session: session.id, source: exclusions.SOURCE_OF_RECEIPTS }, places)
  }

  /** Whether a workspace's path or label may be stored, while it has no entries. */
  admitsWorkspace(path: string): boolean {
    return !exclusionsOn(this.#db, [])
      .filter(this.#applies)
      .some((exclusion) => exclusions.forgetsWorkspace(exclusion, hashOf(path)))
  }

  #noteTurn({ session, time, joinsTurn }: Draft, exclusion: Excluded | undefined): void {
    if (exclusion === 'said in a pause' || exclusion === 'turned away before') beginOffTurn(this.#db, session!, time)
    else if (!joinsTurn) endOffTurns(this.#db, session!, time)
  }

  #refusalById(draft: Draft): NotStored | undefined {
    const db = this.#db
    const { id, session, time, source } = draft
    if (keyOfId(db, id) !== undefined) return 'already stored'
    if (isForgottenEntry(db, draft)) return 'forgotten'
    if (source === 'note') return undefined
    const standIn = standInId(session!, time, source)
    const hasTwin = id === standIn ? hasMessageAt(db, session!, time, source) : keyOfId(db, standIn) !== undefined
    return hasTwin ? 'already stored' : undefined
  }

  /** Notes what a pause has turned away. */
  #turnAway(draft: Draft): Excluded | undefined {
    const exclusion = this.#exclusionOf(draft, this.#restrictionsAt(draft.session, draft.workspace?.path ?? null))
    const isNoted = !draft.note && !this.#listed
    // A tombstone holds whatever the clock does, keeps a fork's copy out, and leads that fork back to this session.
    if (isNoted && exclusion === 'said in a pause') addOffRecord(this.#db, draft.id, draft.session!)
    if (isNoted && exclusion === 'offered in a pause') setDeferred(this.#db, draft.session!)
    return exclusion
  }

  /** Applies pauses and forgotten ranges. It changes nothing. */
  #exclusionOf(
    { id, time, source, note = null, session, joinsTurn }: Omit<Draft, 'text' | 'workspace'>,
    both: exclusions.Restrictions[],
  ): Excluded | undefined {
    const isUsersNote = escapesPauses({ source, note })
    if (isUsersNote && !this.#listed) return undefined
    if ((note ? both.slice(0, 1) : both).some((where) => exclusions.isInForgottenRange(where, time, source)))
      return 'forgotten'
    if (isUsersNote) return undefined

    const tombstone = tombstoneOf(this.#db, id)
    const predatesPause = (): boolean =>
      tombstone?.session === session && both.every((where) => exclusions.precedesEveryPause(where, time))
    if (tombstone && (tombstone.certain || !predatesPause())) return 'turned away before'
    if (wasOffRecord(this.#db, both, { session, time }, source === 'user' && !joinsTurn)) return 'said in a pause'
    // Backfill offers older history again after a pause, and nobody would do that for an import.
    return !this.#listed && both.some(exclusions.isPaused) ? 'offered in a pause' : undefined
  }

  readonly #applies = ({ own, id }: StoredExclusion): boolean => own === 1 || !this.#listed?.has(id)

  #restrictionsAt(session: string | null, folder: string | null): exclusions.Restrictions[] {
    const name = `${session} ${folder}`
    if (!this.#restrictions.has(name))
      this.#restrictions.set(name, restrictionsAt(this.#db, { session, folder }, this.#applies))
    return this.#restrictions.get(name)!
  }
}
