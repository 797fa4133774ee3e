// Merges checked rows into the store. Text is only ever taken out, and the order of merges does not matter.
import { changeMarks, mergeMarks } from '../acts/flags.ts'
import { requestSweep, sweep } from '../acts/forget.ts'
import { markPassages } from '../acts/marks.ts'
import { storedPhrase } from '../acts/phrases.ts'
import { reminderOf } from '../archive/reminders.ts'
import { synonymGroupOf } from '../archive/synonyms.ts'
import { type Message, message } from '../errors/message.ts'
import { recordActsOf } from '../indexing/acts.ts'
import { reindex } from '../indexing/derive.ts'
import { factsWithPhrases } from '../indexing/lists.ts'
import type { Exclusion } from '../model/act.ts'
import { byMark, type Entry, isPersonal, type Marks, type MarkTimes, NO_DIRECTORY } from '../model/entry.ts'
import { addTo } from '../model/lists.ts'
import { Admission, type Draft } from '../policy/admission.ts'
import { sessionTreeOf } from '../policy/restrictions.ts'
import { isPutAway } from '../policy/visibility.ts'
import { inBatches } from '../runtime/batches.ts'
import { findAct, saveAct } from '../store/acts.ts'
import { countEntries, entryWithId, findEntry, keyOfId, lastKey, markTimesFrom } from '../store/entries.ts'
import { eraseTitles } from '../store/erase.ts'
import { addForgotten, allExclusions, saveExclusion } from '../store/exclusions.ts'
import { markExtracted } from '../store/extraction.ts'
import { folderKey, listPaths, type NamedPath, savePath } from '../store/folders.ts'
import { exclusionId, hashOf } from '../store/ids.ts'
import { findSession, saveCompaction, saveSession } from '../store/sessions.ts'
import { mergeSetting } from '../store/settings.ts'
import { MASK } from '../text/markers.ts'
import { hasPhrase } from '../text/phrase.ts'
import { merged } from '../text/sentences.ts'
import { sentencesWith } from '../text/spans.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import { resumeAfterPause, spreadPauses } from '../workspaces/pauses.ts'
import { startSurvey } from '../workspaces/save.ts'
import { spellingOf } from '../workspaces/spelling.ts'
import { mergeFacts } from './facts.ts'
import { FolderMerger, type FolderRow } from './folders.ts'
import { hideWhatPausesCover } from './pauses.ts'
import { align, lacksGaps, mergeGaps, mergeLists, mergePlace, type PlaceRow } from './places.ts'
import { orSkipped, remark, tally } from './report.ts'
import type { ImportReport } from './results.ts'
import { type EntryRow, exclusionsIn, isPauseRow, noteFields, type Row, sourceOf } from './rows.ts'
import type { ImportAccess } from './source.ts'

type RowOf<Type> = Extract<Row, { type: Type }>

export interface Merge {
  rows: Iterable<Row> | AsyncIterable<Row>
  total: number
  /** By session id, for a message that names none. */
  workspaces?: Map<string, string>
  folders?: FolderRow[]
  /** Ids that the file gives to other entries than this store does. */
  foreignIds?: Set<string>
  /** It is of a format whose marks have no lists. */
  hasInheritedMarks?: boolean
}

const SETTING_NAMES = {
  rule: 'rules',
  'rule-switch': 'rule switches',
  synonyms: 'synonym groups',
  label: 'workspace labels',
  dismissal: 'dismissed rules',
  passage: 'marks with their lists',
  proposal: 'proposals',
  declined: 'proposals',
  guard: 'guards',
  config: 'settings',
} as const

/** Format 1 cannot say which mark was undone, so it undoes no hiding or retraction. */
function sharedMarkTimes(time: number, marks: Marks): MarkTimes {
  const { neverInject, retracted, ...others } = markTimesFrom(time, marks)
  return { ...others, ...(marks.neverInject && { neverInject }), ...(marks.retracted && { retracted }) }
}

function draftOf(row: EntryRow, workspace: NamedPath | null): Draft & Pick<Required<Draft>, 'markedAt' | keyof Marks> {
  const { id, text, time, session, storedAt = Date.now(), truncated } = row
  const marks = byMark((mark) => row[mark])
  const markedAt = typeof row.markedAt === 'number' ? sharedMarkTimes(row.markedAt, marks) : row.markedAt
  const common = {
    id,
    source: sourceOf(row),
    text,
    time,
    session,
    workspace,
    subfolder: row.subfolder,
    branch: row.branch,
    storedAt,
    truncated,
    markedAt,
    ...marks,
  }
  return row.type === 'message'
    ? { ...common, tool: row.tool, joinsTurn: row.joinsTurn }
    : { ...common, note: noteFields.parse(row) }
}

/** One file's merge. Each method runs inside a transaction, with that transaction's admission. */
class Merger {
  /** The ids of the exclusions that the file lists. */
  readonly listed = new Set<string>()
  /** Those that are new here, or have changed. */
  readonly pauses: Exclusion[] = []
  /** The ids of the file's entries that were stored here already. */
  readonly held = new Set<string>()
  /** Those that the file has hidden or shown again. */
  readonly phrases = new Set<string>()
  /** The file's hidden phrases that are masked here, by their acts' ids. */
  readonly #secretPhrases = new Map<string, string>()
  readonly folders: FolderMerger
  readonly #access: ImportAccess
  readonly #merge: Merge
  readonly #report: ImportReport
  /** By ref. These wait for the entry that they point into. */
  readonly #places = new Map<string, PlaceRow[]>()
  /** Ids of the entries whose copy in the file is no ground for a fact. */
  readonly #groundless: Set<string>
  readonly #names = new Map<string, string>()
  /** These wait for the end, when it is known which workspaces have entries and what is excluded. */
  readonly #last: (RowOf<'workspace'> | RowOf<'session'> | RowOf<'setting'>)[] = []

  constructor(access: ImportAccess, merge: Merge, report: ImportReport) {
    this.folders = new FolderMerger(access.db)
    this.#access = access
    this.#merge = merge
    this.#report = report
    this.#groundless = new Set(merge.foreignIds)
  }

  mergeBatch(rows: Row[]): void {
    // The admission must know of these before it judges the rows beside them.
    const known = this.pauses.length
    for (const exclusion of rows.flatMap(exclusionsIn)) this.#mergeExclusion(exclusion)
    if (this.pauses.length > known) resumeAfterPause(this.#access.db)
    const admission = new Admission(this.#access, this.listed)
    for (const row of rows) this.#mergeRow(admission, row)
    const facts = rows.filter((row) => row.type === 'fact')
    tally(this.#report.taken, 'facts', mergeFacts(this.#access, facts, this.#groundless))
  }

  #mergeExclusion(given: Exclusion): void {
    const { db } = this.#access
    const [workspaceHash, copiedFrom] = [given.workspaceHash, given.copiedFrom].map((hash) =>
      hash ? this.folders.hashHere(hash) : null,
    )
    const exclusion = { ...given, workspaceHash: workspaceHash!, copiedFrom }
    this.listed.add(exclusionId(exclusion))
    if (!saveExclusion(db, exclusion, false)) return
    tally(this.#report.taken, exclusion.kind === 'pause' ? 'off-the-record choices' : 'forgotten ranges')
    if (exclusion.kind !== 'pause') return requestSweep(db)
    this.pauses.push(exclusion)
  }

  #mergeRow(admission: Admission, row: Row): void {
    const { db } = this.#access
    switch (row.type) {
      case 'workspace':
        this.#names.set(this.folders.pathHere(row.path), row.name)
        this.#last.push(row)
        return
      case 'session':
        this.#saveSession({ ...row, title: null })
        if (row.titleErased && !findSession(db, row.id)!.titleErased) eraseTitles(db, [row.id])
        if (row.title) this.#last.push(row)
        return
      case 'forgotten':
        if (addForgotten(db, row.hash)) requestSweep(db)
        return
      case 'act': {
        const { type: _, ...act } = row
        if (act.forgotten && act.phrase) requestSweep(db)
        const phrase = act.phrase && orSkipped(this.#report, 'phrases', () => storedPhrase(this.#access, act.phrase!))
        if (phrase === undefined) return void this.#secretPhrases.set(act.id, act.phrase!)
        const former = findAct(db, act.id)?.phrase
        const isChanged = saveAct(db, { ...act, phrase })
        for (const own of isChanged ? [phrase, former] : []) if (own) this.phrases.add(own)
        return tally(this.#report.taken, 'marks with their lists', +isChanged)
      }
      case 'message':
        return this.#mergeEntry(admission, row)
      case 'note':
        if (this.#access.isOwn !== false) return this.#mergeEntry(admission, row)
        if (isPersonal(row.slot))
          return tally(this.#report.skipped, "another's notes about themselves or their assistant")
        return this.#mergeEntry(admission, {
          ...row,
          author: row.author === 'user' ? 'import' : row.author,
          // What they want of every session of theirs stays with recall.
          ...(!row.workspace && { slot: null, pinned: false, commands: undefined, paths: undefined }),
        })
      case 'compaction':
        this.#ensureSession(row.session, null, row.time)
        return saveCompaction(
          db,
          row,
          row.messageIds.flatMap((id) => keyOfId(db, id) ?? []),
        )
      case 'extracted':
        return markExtracted(db, this.#groundless.has(row.id) ? [] : [keyOfId(db, row.id) ?? []].flat())
      case 'setting':
        if (row.kind === 'dismissal' || row.kind === 'passage') addTo(this.#places, row.value?.ref ?? '', row)
        else if (row.kind === 'label') this.#last.push(row)
        else this.#mergeSetting(row)
    }
  }

  #workspaceAt(given: string | null): NamedPath | null {
    if (given === null) return null
    const path = this.folders.pathHere(given)
    return { path, name: this.#names.get(path) ?? spellingOf(given).name }
  }

  /** A session that is known here stays in its workspace. */
  #saveSession(row: Omit<RowOf<'session'>, 'type'>): void {
    const { db } = this.#access
    const path = findSession(db, row.id)?.workspaceHash ? null : (this.#workspaceAt(row.workspace)?.path ?? null)
    saveSession(db, { ...row, workspace: path, workspaceHash: path && hashOf(path) })
  }

  #ensureSession(id: string | null, workspace: string | null, createdAt: number): void {
    if (id === null || findSession(this.#access.db, id)?.workspaceHash) return
    this.#saveSession({ id, workspace, createdAt, parent: null, subagent: false, title: null, titleErased: false })
  }

  #mergeEntry(admission: Admission, row: EntryRow): void {
    const { db } = this.#access
    const { taken, skipped } = this.#report
    if (this.#merge.foreignIds?.has(row.id)) return tally(skipped, 'id in use')
    const ofSession = (id: string): string =>
      this.#merge.workspaces?.get(id) ?? findSession(db, id)?.workspace ?? NO_DIRECTORY
    const path = row.workspace ?? (row.type === 'message' ? ofSession(row.session) : null)
    this.#ensureSession(row.session, path, row.time)
    const draft = draftOf(row, this.#workspaceAt(path))
    const outcome = admission.admit(draft)
    const isNew = outcome === 'stored'
    if (isNew) tally(taken, `${row.type}s`)
    else tally(skipped, outcome)
    if (outcome === 'already stored' && this.pauses.length > 0) this.held.add(row.id)
    if (!isNew && outcome !== 'already stored') return
    this.#hideSecretPhrases(row)
    const isPlain = row.gaps.length + row.reached.length + this.#places.size === 0 && !isPutAway(row)
    if (isNew && isPlain && row.type === 'message') return
    const local = entryWithId(db, row.id)
    if (!local) return
    const isInherited = this.#merge.hasInheritedMarks === true
    if (isNew) recordActsOf(db, local, isInherited)
    else if (mergeMarks(db, local, draft, isInherited)) tally(taken, 'changed marks')
    this.#mergeText(row, local)
  }

  /** A marker does not say which secret it stands for, so each sentence of the entry that has one is hidden. */
  #hideSecretPhrases(row: EntryRow): void {
    const { db } = this.#access
    for (const [act, phrase] of this.#secretPhrases) {
      const id = hashOf(`${act} ${row.id}`)
      if (!hasPhrase(withoutControlCodes(row.text), phrase) || findAct(db, id)) continue
      const entry = entryWithId(db, row.id)
      // Where the text has the phrase itself, the act hides it if it is here already.
      if (!entry || (findAct(db, act) && hasPhrase(entry.text, phrase))) continue
      const spans = merged([MASK, phrase].flatMap((shown) => sentencesWith(entry.text, shown)))
      if (spans.length > 0) markPassages(db, entry, spans, { id, mark: 'neverInject', note: null, alone: true })
    }
  }

  #mergeText(row: EntryRow, before: Entry): void {
    const { db } = this.#access
    const { taken } = this.#report
    const first = align(row, before)
    const erased = mergeGaps(db, first)
    tally(taken, 'erased passages', erased ?? 0)
    if (erased === undefined) {
      changeMarks(db, before, { neverInject: true })
      remark(this.#report, message('gapNotPlaced', { ref: before.ref }))
    }
    const copies = erased ? align(row, entryWithId(db, row.id)!) : first
    const { stored, changes } = copies
    if (lacksGaps(db, copies)) this.#groundless.add(row.id)
    mergeLists(db, copies)
    for (const place of this.#places.get(stored.ref) ?? [])
      tally(taken, SETTING_NAMES[place.kind], +mergePlace(db, place, stored, changes))
    this.#places.delete(stored.ref)
  }

  #mergeSetting(row: RowOf<'setting'>): void {
    if (isPauseRow(row) || row.kind === 'passage') return
    if (row.kind === 'config' && this.#access.isOwn === false) return
    const { db, masker } = this.#access
    const what = SETTING_NAMES[row.kind]
    const merge = (value: unknown): void => tally(this.#report.taken, what, +mergeSetting(db, { ...row, value }))
    if (row.kind === 'rule' && row.value)
      orSkipped(this.#report, 'rules', () => merge(reminderOf(masker, row.value!).fields))
    else if (row.kind === 'synonyms' && row.value)
      orSkipped(this.#report, 'synonym groups', () => merge(synonymGroupOf(masker, row.value!).words))
    else
      merge(JSON.parse(JSON.stringify(row.value), (_, part) => (typeof part === 'string' ? masker.mask(part) : part)))
  }

  finish(): void {
    const { db } = this.#access
    const admission = new Admission(this.#access, this.listed)
    const isWelcome = (path: string): boolean => folderKey(db, path) !== undefined || admission.admitsWorkspace(path)
    for (const [ref, places] of this.#places) {
      const stored = ref === '' ? undefined : findEntry(db, ref)
      for (const row of places) tally(this.#report.taken, SETTING_NAMES[row.kind], +mergePlace(db, row, stored, []))
    }
    for (const row of this.#last) {
      if (row.type === 'session') {
        const session = findSession(db, row.id)!
        if (session.title === null)
          saveSession(db, { ...session, title: admission.titleOf(session, row.title!, Date.now()) })
      } else if (row.type === 'setting') {
        const id = this.folders.pathHere(row.id)
        if (isWelcome(id)) this.#mergeSetting({ ...row, id })
      } else if (isWelcome(this.folders.pathHere(row.path))) savePath(db, this.#workspaceAt(row.path)!)
    }
    spreadPauses(db)
  }
}

/** Only what the other store held is erased here, so the user is told of the rest. */
function adviceOnRanges({ db }: ImportAccess, listed: Set<string>): Message[] {
  const paths = new Map(listPaths(db).map(({ path }) => [hashOf(path), path]))
  return allExclusions(db).flatMap(({ id, kind, own, session, workspaceHash, source, from, to }) => {
    const workspace = paths.get(workspaceHash ?? '')
    if (kind !== 'forgotten' || own || !listed.has(id) || (workspaceHash && !workspace)) return []
    const kept = countEntries(db, {
      sessions: session === null ? undefined : sessionTreeOf(db, session),
      folder: workspace,
      source: source ?? undefined,
      from,
      to: to!,
    })
    const where = [workspace, session, `${new Date(from).toISOString()} – ${new Date(to!).toISOString()}`]
    return kept === 0 ? [] : [message('keptInRange', { count: kept, where: where.filter(Boolean).join(', ') })]
  })
}

export async function mergeRows(access: ImportAccess, merge: Merge, report: ImportReport): Promise<void> {
  const { db, background, indexer } = access
  const merger = new Merger(access, merge, report)
  const storedBefore = lastKey(db)
  await db.write(() => merger.folders.merge(merge.folders ?? []))
  await background.track('import', merge.total, async (advance) => {
    for await (const batch of inBatches(merge.rows, (row) => ('text' in row ? row.text.length : 0))) {
      await db.write(() => merger.mergeBatch(batch))
      await indexer.keepPace()
      await advance(batch.length)
    }
  })
  await db.write(() => merger.finish())
  await db.write(() =>
    reindex(
      db,
      factsWithPhrases(db, [...merger.phrases]).map(({ source }) => source),
    ),
  )
  if (merger.pauses.length > 0) {
    const hidden = await hideWhatPausesCover(access, merger.pauses, storedBefore, ({ id }) => merger.held.has(id))
    if (hidden.count > 0) remark(report, message('storedInPause', hidden))
  }
  // An original must be compared with all that is here before it is erased.
  indexer.catchUp()
  await indexer.makeLists()
  report.erased = await sweep(access)
  const { joins } = merger.folders
  if (joins.length > 0) report.joins = joins
  for (const join of joins) remark(report, message('mayJoin', join))
  startSurvey(access)
  for (const said of adviceOnRanges(access, merger.listed)) remark(report, said)
}
