// The marks on a whole entry. Each change of one keeps the entry's acts in step.
import { recordActsOf } from '../indexing/acts.ts'
import { dependentsOf, reindex } from '../indexing/derive.ts'
import { reindexAround } from '../indexing/lists.ts'
import { type Entry, isReplaced, MARKS, type Marks, type Statement } from '../model/entry.ts'
import { nowOrAfter } from '../model/time.ts'
import { isPutAway, marksOn } from '../policy/visibility.ts'
import { actsOn, saveAct, wholeMarksOn } from '../store/acts.ts'
import { earlierVersionsOf } from '../store/corrections.ts'
import type { Db } from '../store/db.ts'
import { setMarks } from '../store/entries.ts'
import { getState, setSetting, setState, settingsOf } from '../store/settings.ts'

const REMEMBERED_MARKS = 200

type Marked = Marks & Pick<Entry, 'markedAt'>

function saveMarks(db: Db, entry: Entry, isInherited = false): void {
  const former = actsOn(db, entry.ref)
  setMarks(db, entry)
  recordActsOf(db, entry, isInherited)
  reindex(db, dependentsOf(db, [entry]))
  for (const act of former) reindexAround(db, act)
}

function changeMarksAlone(db: Db, entry: Entry, changes: Partial<Marks>): void {
  for (const mark of MARKS.filter((given) => changes[given] !== undefined)) {
    entry[mark] = changes[mark]!
    entry.markedAt[mark] = nowOrAfter(entry.markedAt[mark] ?? 0)
  }
  const { retracted } = changes
  if (retracted !== undefined && isTakenBack(db, entry)) setSetting(db, 'declined', entry.ref, null)
  saveMarks(db, entry)
}

/** For a person's change. Wrong takes a note's earlier wordings back with it, so they return with it too. */
export function changeMarks(db: Db, entry: Entry, changes: Partial<Marks>): void {
  const { retracted } = changes
  for (const earlier of entry.retracted && retracted === false ? earlierVersionsOf(db, entry) : [])
    if (isTakenBack(db, earlier)) changeMarksAlone(db, earlier, { retracted })
  changeMarksAlone(db, entry, changes)
}

/** Of each mark the later change wins, and a tie goes to the one that is set. Returns whether anything changed. */
export function mergeMarks(db: Db, entry: Entry, other: Marked, isInherited: boolean): boolean {
  function isOthersLater(mark: keyof Marks): boolean {
    const theirs = other.markedAt[mark] ?? 0
    const ours = entry.markedAt[mark] ?? 0
    return theirs > ours || (theirs > 0 && theirs === ours && other[mark] && !entry[mark])
  }
  const later = MARKS.filter(isOthersLater)
  for (const mark of later) {
    entry[mark] = other[mark]
    entry.markedAt[mark] = other.markedAt[mark]
  }
  // The other store may have brought or ended an act, though a later change here has overtaken that.
  if (later.length > 0) saveMarks(db, entry, isInherited)
  else if (isPutAway(other) || isPutAway(entry)) recordActsOf(db, entry, isInherited)
  return later.length > 0
}

/** Takes a note back, and leaves alone whatever says the same. */
export function withdrawNote(db: Db, note: Entry): void {
  changeMarks(db, note, { retracted: true })
  for (const act of wholeMarksOn(db, note.ref, 'retracted')) saveAct(db, { ...act, alone: true })
}

/** The same, for an Undo: the note was never meant, and so is not listed as wrong. */
export function takeBack(db: Db, note: Entry): void {
  withdrawNote(db, note)
  setSetting(db, 'declined', note.ref, true)
}

const isTakenBack = (db: Db, { ref }: Entry): boolean => settingsOf(db, 'declined').has(ref)

const nameOfMark = ({ ref, markedAt: { retracted: time } }: Entry): string => `${ref} ${time}`

const assistantsMarks = (db: Db): string[] => getState(db, 'assistant marks') ?? []

/** For a change of the tool's, which leaves a note's earlier wordings as they are. */
export function setRetractedByAssistant(db: Db, entry: Entry, retracted: boolean): void {
  changeMarksAlone(db, entry, { retracted })
  setState(db, 'assistant marks', [...assistantsMarks(db), nameOfMark(entry)].slice(-REMEMBERED_MARKS))
}

/** Of an entry that is retracted. In doubt it was the user. */
export function retractedBy(db: Db, entry: Entry): 'user' | 'assistant' | 'undo' {
  if (assistantsMarks(db).includes(nameOfMark(entry))) return 'assistant'
  return isTakenBack(db, entry) ? 'undo' : 'user'
}

/** Whether the page lists it as wrong, where the user can bring it back, whoever said so. */
export const isMarkedWrong = (db: Db, entry: Statement): boolean =>
  marksOn(entry, []).has('retracted') && !isReplaced(entry) && retractedBy(db, entry) !== 'undo'
