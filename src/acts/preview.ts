// What a mark or a forgetting would reach, for a person to tick and untick first.
import type { z } from 'zod'
import { requireEntry, viewsOf } from '../archive/entry-views.ts'
import { undoesCorrection } from '../indexing/acts.ts'
import { factsWithPhrases, subjectOf } from '../indexing/lists.ts'
import { findRepeats } from '../indexing/repeats.ts'
import { RepeatFinder, type Subject } from '../indexing/subject.ts'
import { type Entry, isUserMessageOrNote } from '../model/entry.ts'
import { LIMITS } from '../model/limits.ts'
import { uniqueBy } from '../model/lists.ts'
import { byTime } from '../model/time.ts'
import { holds, viewerOf, visibleByKey, visibleTo, withCorrections } from '../policy/visibility.ts'
import { countCures } from '../remedies/cures.ts'
import { phraseActs } from '../store/acts.ts'
import { keptOutBy } from '../store/corrections.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, notesCiting } from '../store/entries.ts'
import type { Maintenance } from '../store/maintenance.ts'
import { searchFor } from '../text/phrase.ts'
import { sentencesWith, wholeOf } from '../text/spans.ts'
import type { ReadAccess } from '../workspaces/labels.ts'
import { targetOfCorrection } from './correct.ts'
import type * as inputs from './inputs.ts'
import { passagesIn } from './marks.ts'
import { keysWithPhrase, losesPhrase } from './phrases.ts'
import type { ForgetPreview, MarkPreview } from './results.ts'
import { factsErasedWith, remainderOf } from './rewrite.ts'
import type { Selection } from './selection.ts'
import { factsWithheldBy, type Listed, passageAt, repeatViews, sentenceAt, statementsOf } from './sentences.ts'
import { factsWhere, findSideText } from './side-text.ts'

const SAMPLE = 20
/** So many of the newest are read for a failure that has no exit code. */
const READ_FOR_CURES = 200
/** Erasing more sentences than this is never the default, whatever they repeat. */
const MOST_TICKED = 100

type Access = ReadAccess & Maintenance

async function repeatsOf({ db, background }: Maintenance, subjects: Subject[]): Promise<Listed> {
  const finders = subjects.map((subject) => new RepeatFinder(db, subject))
  const listed: Listed = new Map()
  for (const [key, found] of Map.groupBy(await findRepeats(db, background, finders), ({ entry }) => entry.key)) {
    const same = Map.groupBy(
      found.flatMap(({ proposals }) => proposals),
      ({ start }) => start,
    )
    const spans = Array.from(same.values(), (all) => all.find(({ ticked }) => ticked) ?? all[0]!).sort(
      (a, b) => a.start - b.start,
    )
    listed.set(key, { reason: spans.some(({ ticked }) => ticked) ? 'repeats' : 'mentions', spans })
  }
  return listed
}

export async function previewMark(
  access: Access,
  { ref, mark, passage, text }: z.output<typeof inputs.markPreview>,
): Promise<MarkPreview> {
  const { db } = access
  const named = requireEntry(db, viewerOf(false), ref)
  const { entry, spans } =
    text === undefined ? { entry: named, spans: passagesIn(named, passage) } : targetOfCorrection(db, ref, passage)
  const note = text === undefined ? undefined : { text, workspace: entry.workspace }
  const own = (spans.length > 0 ? spans : [wholeOf(entry)]).map((span) => ({ ...span, ticked: true }))
  const hasList = !!note || spans.length > 0 || !undoesCorrection(db, entry, mark)
  return {
    marked: repeatViews(access, new Map([[entry.key, { reason: 'repeats', spans: own }]]), factsWithheldBy(mark)),
    facts: [],
    related: repeatViews(
      access,
      await repeatsOf(access, hasList ? [subjectOf(mark, entry, spans, note)] : []),
      factsWithheldBy(mark),
    ),
  }
}

export async function previewPhrase(access: Access, phrase: string): Promise<MarkPreview> {
  const listed: Listed = new Map()
  for (const key of (await keysWithPhrase(access, phrase)).slice(0, LIMITS.previewedEntries)) {
    const spans = sentencesWith(entriesByKey(access.db, [key])[0]?.text ?? '', phrase)
    if (spans.length > 0)
      listed.set(key, { reason: 'repeats', spans: spans.map((span) => ({ ...span, ticked: true })) })
  }
  return {
    marked: [],
    facts: statementsOf(factsWithPhrases(access.db, [phrase])),
    related: repeatViews(access, listed, factsWithheldBy('neverInject')),
  }
}

/** Notes that cite the originals, and the versions that they stand in place of. Neither is ticked for that alone. */
function addLinked(db: Db, originals: Entry[], listed: Listed): void {
  const keys = originals.map(({ key }) => key)
  const list = (entry: Entry, reason: 'cites' | 'returns'): unknown =>
    listed.set(entry.key, { reason, spans: [{ ...wholeOf(entry), ticked: false }] })
  for (const note of notesCiting(
    db,
    originals.map(({ ref }) => ref),
  )) {
    const found = listed.get(note.key)
    if (found) found.reason = 'cites'
    else list(note, 'cites')
  }
  const viewer = viewerOf(false)
  const notes = originals.filter(({ note }) => note)
  const erased = notes.map(({ key }) => key)
  const keptOut = uniqueBy(
    notes.flatMap((note) => keptOutBy(db, note)),
    ({ key }) => key,
  )
  // Newest first. A version that would return counts as erased too, so that those before it are offered with it.
  for (const before of visibleTo(
    db,
    viewer,
    keptOut.filter(({ key }) => !keys.includes(key)).sort((a, b) => byTime(b, a)),
  )) {
    const after = withCorrections(db, { ...viewer, erased }, [before])[0]!
    if (after.corrections.length >= before.corrections.length || !holds(after, viewer.now)) continue
    list(before, 'returns')
    erased.push(before.key)
  }
}

async function stillSaying(access: Access, selection: Selection): Promise<Listed> {
  const { db } = access
  const chosen = entriesByKey(db, selection.keys(LIMITS.previewedEntries))
  // Repeats are sought of nothing for `containing`, of the user's words for a range, and otherwise of every entry.
  const followed = selection.containing ? [] : selection.range ? chosen.filter(isUserMessageOrNote) : chosen
  const passages = selection.passages().map(({ entry, spans }) => ({ original: entry, spans }))
  const listed = await repeatsOf(access, [...followed.map((original) => ({ original, spans: [] })), ...passages])
  addLinked(db, chosen, listed)
  for (const key of listed.keys()) if (selection.has(key)) listed.delete(key)
  const ticked = [...listed.values()].flatMap(({ spans }) => spans.filter((span) => span.ticked))
  if (selection.range || ticked.length > MOST_TICKED) for (const span of ticked) span.ticked = false
  return listed
}

/** The hidden phrases that a forgetting names, or takes out of an entry. Each goes later, once nothing has it. */
async function phrasesForgottenWith(maintenance: Maintenance, selection: Selection): Promise<string[]> {
  const passages = new Map(selection.passages().map((passage) => [passage.entry.key, passage]))
  const forgotten: string[] = []
  for (const phrase of phraseActs(maintenance.db).map((act) => act.phrase!)) {
    const losesIt = (key: number): boolean => {
      const { entry, spans } = passages.get(key) ?? {}
      return entry ? losesPhrase(entry, phrase, remainderOf(entry, spans!)) : selection.has(key)
    }
    if (selection.containing?.has(phrase) || (await keysWithPhrase(maintenance, phrase)).some(losesIt))
      forgotten.push(phrase)
  }
  return forgotten
}

/** With an `offset`, it only gives a further page of the sample. */
export async function previewForget(access: Access, selection: Selection, offset: number): Promise<ForgetPreview> {
  const { db, background } = access
  const viewer = viewerOf(false)
  const passages = selection.passages()
  const first = new Set([...passages.map(({ entry }) => entry.key), ...selection.notes()])
  const keys = [...first.union(new Set(selection.keys(offset + SAMPLE + first.size)))]
  const sample = visibleByKey(db, viewer, keys.slice(offset, Math.max(offset + SAMPLE, first.size)))
  const { containing } = selection
  const chosen = {
    newest: selection.keys(READ_FOR_CURES),
    isChosen: (key: number) => selection.has(key),
    within: selection.range?.() ?? {},
  }

  const find = searchFor(containing?.text ?? '')
  const count = selection.count() + passages.length
  const phrases = offset > 0 ? [] : await phrasesForgottenWith(access, selection)
  const facts = containing && offset === 0 ? factsWhere(db, containing.has, containing.within) : []
  const beside = containing && offset === 0 ? findSideText(db, containing.has, containing.within) : []
  return {
    count,
    isEmpty: count + phrases.length + beside.length === 0,
    remedies: offset > 0 ? 0 : await countCures(db, chosen, () => background.yield()),
    asOf: selection.asOf,
    phrases,
    names: [...new Set(beside.flatMap(({ kind, texts }) => (kind === 'title' || kind === 'origin' ? texts : [])))],
    facts: statementsOf(facts.filter(({ basis }) => !basis.some((key) => selection.has(key)))),
    sample: viewsOf(access, viewer, sample).map((view, at) => {
      const { key, text } = sample[at]!
      const spans = passages.find(({ entry }) => entry.key === key)?.spans ?? []
      return {
        ...view,
        passage: spans[0] ? passageAt(text, spans[0]) : passageAt(text, wholeOf({ text }), find(text)),
        sentences: spans.map((span) => sentenceAt(text, { ...span, ticked: true })),
        facts: statementsOf(factsErasedWith(db, sample[at]!, spans)),
      }
    }),
    related: offset > 0 ? [] : repeatViews(access, await stillSaying(access, selection), factsErasedWith),
  }
}
