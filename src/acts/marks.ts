// Pinning, retracting and hiding an entry, or the passage of it that a line shows.
import { randomUUID } from 'node:crypto'
import type { z } from 'zod'
import { requireEntry } from '../archive/entry-views.ts'
import { invalid } from '../errors/error.ts'
import { message, ofField } from '../errors/message.ts'
import { reindexAround } from '../indexing/lists.ts'
import { type Act, isWholeMark, WITHHOLDING_MARKS } from '../model/act.ts'
import { type Entry, isSaid, type Span, type Statement } from '../model/entry.ts'
import { viewerOf, withheldAmong } from '../policy/visibility.ts'
import { Withholding } from '../policy/withholding.ts'
import { actsInForce, actsOn, findAct, savePassageAct } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { findEntry } from '../store/entries.ts'
import { areWhole, passagesShown } from '../text/spans.ts'
import { changeMarks } from './flags.ts'
import type * as inputs from './inputs.ts'
import { saveTicks, undo } from './undo.ts'

/** Empty if the line shows the whole entry. Throws if it shows none of it. */
export function passagesIn(entry: Entry, line: string | undefined): Span[] {
  // A call is marked whole, however a line words it.
  if (line === undefined || entry.source === 'tool') return []
  const spans = passagesShown(entry, line)
  if (spans.length === 0) throw invalid(ofField('passage', message('noPartOf', { ref: entry.ref })))
  return areWhole(entry.text, spans) ? [] : spans
}

export function markPassages(
  db: Db,
  entry: Entry,
  spans: Span[],
  fields: Pick<Act, 'id' | 'mark' | 'note'> & Partial<Pick<Act, 'alone'>>,
): void {
  reindexAround(db, savePassageAct(db, entry, spans, fields))
}

/** Undoes the acts with this mark whose own passage a line shows, and releases its sentences from the others. */
function unmark(db: Db, entry: Entry, mark: Act['mark'], line: string): void {
  const reached = new Withholding(db, Date.now()).reachedIn([entry]).get(entry.key) ?? []
  const meant = withheldAmong(reached, passagesShown(entry, line)).filter((reach) => reach.mark === mark)
  for (const [id, sentences] of Map.groupBy(meant, ({ act }) => act)) {
    if (sentences.some(({ original }) => original)) undo(db, findAct(db, id)!)
    else
      saveTicks(
        db,
        id,
        sentences.map(({ start, end }) => ({ id: entry.id, start, end, ticked: false })),
      )
  }
  for (const act of actsInForce(db, -1, entry.ref))
    if (act.mark === mark && act.whole && act.ref === entry.ref) undo(db, act)
}

/** Those in any workspace, and its later rivals. */
function undoCorrections(db: Db, { ref, corrections }: Statement): void {
  const own = actsInForce(db, -1, ref).flatMap((act) => (act.note && act.ref === ref ? act.id : []))
  for (const id of new Set([...own, ...corrections.map(({ act }) => act)])) undo(db, findAct(db, id)!)
}

/** Gives the entry's id. Call inside a transaction. */
export function markEntry(db: Db, name: string, { passage, ticks, ...changes }: z.output<typeof inputs.marks>): string {
  const entry = requireEntry(db, viewerOf(false), name)
  if (changes.pinned && !isSaid(entry)) throw invalid(ofField('pinned', message('toolOutput')))
  const spans = passagesIn(entry, passage)
  const former = new Set(actsOn(db, entry.ref).map(({ id }) => id))
  if (changes.reinstated) undoCorrections(db, entry)

  for (const mark of WITHHOLDING_MARKS) {
    if (changes[mark] === false && passage !== undefined && !entry[mark]) unmark(db, entry, mark, passage)
    if (!changes[mark] || spans.length === 0) continue
    markPassages(db, entry, spans, { id: randomUUID(), mark, note: null })
    changes[mark] = undefined
  }
  changeMarks(db, findEntry(db, entry.id)!, changes)
  const isThisAct = (act: Act): boolean => !former.has(act.id) || (isWholeMark(act) && !!changes[act.mark])
  for (const { id } of actsOn(db, entry.ref).filter(isThisAct)) saveTicks(db, id, ticks ?? [])
  return entry.id
}
