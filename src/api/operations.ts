// Everything that the memory does. The worker, the library, the routes, the tool and the CLI get their types from here.
import { z } from 'zod'
import { storeCorrection } from '../acts/correct.ts'
import { forget } from '../acts/forget.ts'
import { listActs } from '../acts/list.ts'
import { markEntry } from '../acts/marks.ts'
import { hidePhrase, storedPhrase } from '../acts/phrases.ts'
import { previewForget, previewMark, previewPhrase } from '../acts/preview.ts'
import { removeFact } from '../acts/remove-fact.ts'
import { maskSecrets, secretReport } from '../acts/secrets.ts'
import { selectionOf } from '../acts/selection.ts'
import { changeTicks, undoAct } from '../acts/undo.ts'
import { read, recent } from '../archive/browse.ts'
import { viewOf } from '../archive/entry-views.ts'
import { markBackfilled, recordCompaction, recordMessages } from '../archive/messages.ts'
import { storeNote } from '../archive/notes.ts'
import { addReminder, listReminders, removeReminder, switchReminder } from '../archive/reminders.ts'
import type { Remembered } from '../archive/results.ts'
import { resolveSession, sessionState, setRecording } from '../archive/sessions.ts'
import { changeSettings } from '../archive/settings.ts'
import { addSynonyms, listSynonyms, removeSynonyms } from '../archive/synonyms.ts'
import { languageFor, newContext } from '../blocks/context.ts'
import { digestOf, sessionViews } from '../blocks/digest.ts'
import { guardsFor } from '../blocks/guards.ts'
import { overflowIn } from '../blocks/overflow.ts'
import { previewRecall } from '../blocks/recall.ts'
import { answersIn, listReceipts, saveReceipt } from '../blocks/receipts.ts'
import { tryTurn } from '../blocks/trial.ts'
import { bandOf, messageOf, prepareRemedies, prepareTurn } from '../blocks/turn.ts'
import { listFacts } from '../brief/browse.ts'
import { finishFactBatch, nextFactBatch } from '../brief/reading/reader.ts'
import { dismissReadingNotice, factStatus, readHistory, readingNotice, retryReading } from '../brief/reading/status.ts'
import type { Extracted } from '../brief/results.ts'
import { testEndpoint } from '../embeddings/endpoint.ts'
import { parse } from '../errors/validation.ts'
import { callsStoppedBy } from '../guards/recent.ts'
import { noteOverride } from '../guards/state.ts'
import { localEndpoint, modelName, settingsSchema } from '../model/config.ts'
import { type Entry, isStanding, NO_DIRECTORY } from '../model/entry.ts'
import { viewerOf } from '../policy/visibility.ts'
import { decide } from '../project/decide.ts'
import { learnedFrom, learnedIn, placeOfProject, projectPage } from '../project/page.ts'
import { retractForAssistant, spareUsersWord, storeAssistantsNote } from '../project/proposals.ts'
import { previewSharing, share } from '../project/share.ts'
import { isWritten, keepLine, markWrong, switchGuardOf, undoVerdict } from '../project/verdicts.ts'
import { noteVisit } from '../project/visits.ts'
import { directoryOf, searchPage } from '../retrieval/search-page.ts'
import { firstAnswer, setAnswer } from '../store/receipts.ts'
import { backfilledRevisions } from '../store/sessions.ts'
import { totalEntries } from '../store/totals.ts'
import { exportInto, exportTo } from '../transfer/export.ts'
import { importPath, importUpload } from '../transfer/import.ts'
import { titleWorkspaces, workspaceNamed } from '../workspaces/labels.ts'
import { workspaceViews } from '../workspaces/list.ts'
import { confirmJoin, moveWorkspace, previewMove, separateFolder, stopTakingClones } from '../workspaces/move.ts'
import { answerOffer } from '../workspaces/offers.ts'
import { isWorkspacePaused } from '../workspaces/pauses.ts'
import { likenessOf, pathOf, placeOf } from '../workspaces/places.ts'
import { labelWorkspace } from '../workspaces/rename.ts'
import { startSurvey } from '../workspaces/save.ts'
import { applySettings, type Core, startFileCheck } from './core.ts'
import type { Ask } from './extract-facts.ts'
import * as inputs from './inputs.ts'
import { operation } from './operation.ts'
import { condition, stats } from './status.ts'
import { warmUp } from './warm-up.ts'

/** How long a search waits for its query's vector. */
const SEARCH_VECTOR_MS = 2000

// A description is the name by which an error speaks of an argument.
const session = inputs.session.describe('session')
const entry = inputs.name.describe('ref')
const id = inputs.name.describe('id')
const path = inputs.name.describe('path')
const descriptor = z.int().min(0).describe('descriptor')
const blockOptions = inputs.blockOptions.prefault({})
const importOptions = inputs.importOptions.prefault({})
const project = inputs.project.prefault({})
const exportOptions = inputs.exportOptions.prefault({})

function remembered(core: Core, written: Entry): Remembered {
  core.indexer.catchUp()
  const place = written.workspace ?? undefined
  startFileCheck(core, place)
  return {
    record: viewOf(core, viewerOf(false, place), written.id),
    overflow: isStanding(written) ? overflowIn(core, place) : [],
    excluded: place !== undefined && isWorkspacePaused(core.db, place),
  }
}

/** Wherever an entry is named, its id or its ref will do. Failures are `MemoryError`s. */
export const OPERATIONS = {
  /** Stores messages. Idempotent, and safe from a crash on return. */
  record: operation('write', [session, z.array(inputs.message).describe('messages')], (core, fields, messages) =>
    recordMessages(core, fields, messages, () => core.indexer.keepPace()),
  ),
  /** Notes which stored messages a compaction took out of the model's context. */
  recordCompaction: operation('write', [session, inputs.compaction], recordCompaction),
  /** Shows the masker a resumed session's earlier text, so that it knows a secret when it is repeated. */
  learnSecrets: operation('none', [z.array(z.string())], ({ masker }, texts) => {
    for (const text of texts) masker.mask(text)
  }),
  /** The revision of each session's log that backfill has read, by session id. */
  backfilled: operation('none', [], ({ db }) => backfilledRevisions(db)),
  markBackfilled: operation('write', [session, z.string()], markBackfilled),

  remember: operation('write', [inputs.note], async (core, note) => {
    // The model may cite or replace only what has been checked for repeats.
    core.indexer.catchUp()
    return remembered(core, await core.indexer.writeActs(() => storeNote(core, note)))
  }),
  /** For the model's tool, in the session's workspace `here`. What it may not do by itself is only proposed. */
  rememberAsAssistant: operation(
    'write',
    [inputs.note, inputs.name.default(NO_DIRECTORY)],
    async (core, given, here) => {
      const since = Date.now()
      core.indexer.catchUp()
      const { note, proposed } = await core.indexer.writeActs(() => storeAssistantsNote(core, given, here))
      const result = remembered(core, note)
      await core.db.write(() => spareUsersWord(core.db, note.ref, since))
      return { ...result, proposed }
    },
  ),
  retractAsAssistant: operation('write', [entry, z.boolean()], async ({ db, indexer }, name, retracted) => {
    const since = Date.now()
    const outcome = await indexer.writeActs(() => retractForAssistant(db, name, retracted))
    await db.write(() => spareUsersWord(db, outcome.ref, since))
    return outcome
  }),
  /** Writes a note in place of an entry, or of the passage that a line shows. */
  correct: operation('write', [inputs.correction], async (core, correction) =>
    remembered(core, await core.indexer.writeActs(() => storeCorrection(core, correction))),
  ),
  /** Pins, retracts or hides an entry, or says that it still holds. Each can be undone. */
  mark: operation('write', [entry, inputs.marks], async (core, name, marks) => {
    const marked = await core.indexer.writeActs(() => markEntry(core.db, name, marks))
    return viewOf(core, viewerOf(false), marked)
  }),
  /** The sentences that a mark or a correction would reach. */
  previewMark: operation('read', [inputs.markPreview], previewMark),
  /** Withholds every sentence that has a word or phrase, now and later. Gives the act's id. */
  hidePhrase: operation('write', [inputs.phrase], hidePhrase),
  previewPhrase: operation('none', [inputs.phrase], (core, { phrase }) =>
    previewPhrase(core, storedPhrase(core, phrase)),
  ),
  /** The marks and corrections that are in force, newest first. */
  acts: operation('read', [inputs.actsOptions.prefault({})], listActs),
  undo: operation('write', [id], ({ db }, act) => undoAct(db, act)),
  /** Releases sentences of an act's list, or withholds them. */
  changeTicks: operation('write', [id, inputs.ticks.describe('ticks')], ({ db }, act, ticks) =>
    changeTicks(db, act, ticks),
  ),

  /** Best first. Finds tool output and outdated statements too. */
  search: operation(
    'read',
    [inputs.query.describe('query'), inputs.searchOptions.prefault({})],
    async (core, query, options) => {
      const asker = { id: options.askedIn, workspace: directoryOf(options) }
      const vector = query.trim() === '' ? undefined : await core.embeddings?.vectorOf(query, asker, SEARCH_VECTOR_MS)
      return searchPage(core, query, options, vector)
    },
  ),
  recent: operation('read', [inputs.recentOptions.prefault({})], recent),
  /** Refs of the standing notes that do not fit in a workspace, or in any. */
  overflow: operation('read', [inputs.name.nullish()], overflowIn),
  read: operation('read', [entry, inputs.readOptions.prefault({})], read),
  sessions: operation('read', [inputs.sessionsOptions.prefault({})], sessionViews),
  /** Null for an empty range. */
  digest: operation('read', [inputs.filter], ({ db }, range) =>
    digestOf(db, { ...range, workspace: pathOf(db, range.workspace) }),
  ),

  recall: operation('read', [z.string().describe('question'), blockOptions], (core, question, options) =>
    previewRecall(newContext(core, options, question), messageOf(core, question) ?? '', core.embeddings),
  ),
  band: operation('read', [blockOptions], (core, options) => bandOf(newContext(core, options))),
  /** The blocks for one step of a turn, silent ones included. Changes nothing. */
  prepareTurn: operation('none', [inputs.turn], async (core, turn) => {
    core.indexer.catchUp(1)
    await core.indexer.awaitLists()
    startFileCheck(core, turn.session.workspace)
    return prepareTurn(core, turn)
  }),
  /** What `prepareTurn` would give a new session, by default where the last was, and what it would leave out. */
  tryTurn: operation('read', [inputs.trial], (core, trial) =>
    tryTurn(core, { ...trial, workspace: trial.workspace ?? placeOfProject(core.db, {}).workspace }),
  ),
  /** How the errors of commands that have just failed were got past before. */
  prepareRemedies: operation('none', [inputs.failedStep], (core, step) => {
    core.indexer.catchUp(1)
    return prepareRemedies(core, step)
  }),
  /** Runs the code that a turn needs, so that the first is not late. */
  warmUp: operation('none', [], warmUp),
  /** Says that a question may be coming, so that an embedding model is loaded, and git asked, in time. */
  wake: operation('none', [inputs.name.optional()], (core, workspace) => {
    core.embeddings?.wake()
    if (!workspace) return
    likenessOf(core.db, placeOf(core.db, workspace))
    startSurvey(core)
    startFileCheck(core, workspace)
  }),
  /** The rules that stop calls in a session. */
  guards: operation('none', [session], (core, fields) => {
    core.indexer.catchUp(1)
    return guardsFor(core, fields)
  }),
  /** Says that a guard's call was made again, and went through. */
  noteOverride: operation('write', [id, id], ({ db }, guard, turn) =>
    db.writeUnsynced(() => noteOverride(db, guard, turn)),
  ),
  switchGuard: operation('write', [inputs.guardSwitch], ({ db }, change) => db.write(() => switchGuardOf(db, change))),
  tryGuard: operation('none', [inputs.guardTrial], ({ db }, trial) => callsStoppedBy(db, trial)),
  saveReceipt: operation('write', [inputs.turnReport], saveReceipt),
  /** Names the message that ended a session's turn, for that turn's receipts. */
  saveAnswer: operation('write', [session, id], ({ db }, fields, answer) =>
    db.writeUnsynced(() => setAnswer(db, fields.id, answer)),
  ),
  /** How many lines each turn of a session was given, by the id of its answer. */
  answers: operation('none', [session], ({ db }, fields) => answersIn(db, fields)),
  /** Of its earliest turn that has a receipt. */
  firstAnswer: operation('none', [session], ({ db }, fields) => firstAnswer(db, fields.id) ?? null),
  receipts: operation('none', [inputs.receiptsOptions.prefault({})], listReceipts),

  /** What the agent believes about a project: the session's, or else the one that was last worked in. */
  project: operation('read', [project], (core, which) => projectPage(core, placeOfProject(core.db, which))),
  /** Says that the user is looking at that, so that the next visit shows what is new. */
  noteVisit: operation('write', [path], ({ db }, workspace) => noteVisit(db, workspace)),
  /** Makes a line the user's own note, reworded if `text` is given. */
  keep: operation('write', [inputs.keeping], async (core, keeping) =>
    remembered(core, await core.indexer.writeActs(() => keepLine(core, keeping))),
  ),
  /** `isWritten` says that sessions still get the line, from an instruction file. */
  markWrong: operation('write', [id, project], async (core, line, which) => {
    const outcome = { isWritten: isWritten(core, line, placeOfProject(core.db, which)) }
    await core.indexer.writeActs(() => markWrong(core.db, line))
    return outcome
  }),
  /** Reverses either of those. */
  undoVerdict: operation('write', [id], ({ db, indexer }, line) => indexer.writeActs(() => undoVerdict(db, line))),
  decide: operation('write', [inputs.decision], decide),
  previewSharing: operation('read', [inputs.sharing], previewSharing),
  /** Adds lines to the marked section of the project's AGENTS.md. */
  share: operation('read', [inputs.sharing], share),
  learned: operation('none', [session], ({ db }, fields) => learnedIn(db, fields)),
  learnedFrom: operation('none', [id], learnedFrom),

  facts: operation('none', [inputs.factsOptions.prefault({})], ({ db }, options) => listFacts(db, options)),
  factStatus: operation('read', [modelName.optional()], factStatus),
  removeFact: operation('write', [id], removeFact),
  /** Has this model read the older history that is stored by now, in the background. Null stops that. */
  readHistory: operation('write', [modelName.nullable()], ({ db }, model) => readHistory(db, model)),
  /** Has whatever failed tried again at the next chance. */
  retryReading: operation('write', [], retryReading),
  readingNotice: operation('none', [], ({ db }) => readingNotice(db)),
  dismissReadingNotice: operation('write', [], ({ db }) => dismissReadingNotice(db)),
  // The two steps of reading, for `extractFacts` and for a host.
  nextFactBatch: operation('read', [inputs.background.optional()], nextFactBatch),
  finishFactBatch: operation('write', [id, inputs.callOutcome], finishFactBatch),

  previewForget: operation(
    'read',
    [inputs.selection, z.int().min(0).default(0).describe('offset')],
    async (core, chosen, offset) => previewForget(core, await selectionOf(core, chosen), offset),
  ),
  /** Erased from the files on return, unless `scrubbed` is false. */
  forget: operation('write', [inputs.selection], async (core, chosen) =>
    forget(core, await selectionOf(core, chosen), true),
  ),
  /** The same, but it leaves the scrub of the files to the background, where it shows as a job. */
  startForgetting: operation('write', [inputs.selection], async (core, chosen) =>
    forget(core, await selectionOf(core, chosen), false),
  ),
  /** What the rules of masking now find in text that older ones stored. */
  secrets: operation('none', [], secretReport),
  maskSecrets: operation('write', [inputs.ids.describe('ids')], maskSecrets),
  /** Takes a session or a workspace off the record, or puts it back. */
  setRecording: operation('write', [inputs.recording], ({ db }, change) => setRecording(db, change)),
  /** Whether a session is recorded, the project that it is paused with, and the joins that are on offer where it works. */
  sessionState: operation('none', [session], sessionState),
  /** Joins a session's folder to a workspace that it resembles, or keeps it apart. */
  answerOffer: operation('write', [session, inputs.offerAnswer], (core, fields, answer) =>
    answerOffer(core, () => resolveSession(core.db, fields).place, answer),
  ),
  confirmJoin: operation('write', [path], ({ db }, folder) => confirmJoin(db, folder)),
  stopTakingClones: operation('write', [path], ({ db }, workspace) => stopTakingClones(db, workspace)),

  workspaces: operation('none', [], workspaceViews),
  workspaceNamed: operation('none', [inputs.name], workspaceNamed),
  previewMove: operation('none', [inputs.move], previewMove),
  /** Joins one workspace to another. */
  moveWorkspace: operation('write', [inputs.move], moveWorkspace),
  /** Undoes the join of one folder. */
  separateFolder: operation('write', [path], ({ db }, folder) => separateFolder(db, folder)),
  /** An empty label removes the user's own. */
  labelWorkspace: operation('write', [inputs.label], labelWorkspace),
  /** Takes the host's titles as the labels of last resort. */
  titleWorkspaces: operation('write', [z.array(inputs.label)], ({ db }, titles) => titleWorkspaces(db, titles)),
  rules: operation('none', [inputs.language.optional()], (core, language) =>
    listReminders(core.db, language ?? languageFor(core)),
  ),
  addRule: operation('write', [inputs.rule], addReminder),
  switchRule: operation('write', [id, z.boolean().describe('enabled')], ({ db }, name, enabled) =>
    switchReminder(db, name, enabled),
  ),
  removeRule: operation('write', [id], ({ db }, name) => removeReminder(db, name)),
  synonyms: operation('none', [], ({ db }) => listSynonyms(db)),
  addSynonyms: operation('write', [inputs.synonyms], (core, { words }) => addSynonyms(core, words)),
  removeSynonyms: operation('write', [id], ({ db }, name) => removeSynonyms(db, name)),

  exportTo: operation('none', [path, exportOptions], exportTo),
  /** Writes to a file that this process has open, and leaves it open. */
  exportInto: operation('none', [descriptor, exportOptions], exportInto),
  /** Verifies the whole file, then merges it. */
  importFrom: operation('write', [path, importOptions], importPath),
  /** The same, for a file that this process has open. */
  importUpload: operation('write', [descriptor, importOptions], importUpload),
  /** Derives the indexes, corrections and vectors afresh. The old ones answer meanwhile. */
  rebuild: operation('write', [], async ({ db, indexer, embeddings }) => {
    await indexer.rebuild()
    await embeddings?.rebuild()
    return { entries: totalEntries(db) }
  }),

  condition: operation('none', [], condition),
  stats: operation('none', [inputs.clock.prefault({})], ({ db, config }, clock) => stats(db, config.dataDir, clock)),
  config: operation('none', [], ({ config }) => config),
  changeSettings: operation('write', [settingsSchema], async (core, changes) => {
    await changeSettings(core.db, core.given, changes)
    applySettings(core)
  }),
  /** Tries an embedding endpoint on this machine, or else the one in force. Only the config's own gets its key. */
  testEndpoint: operation('none', [localEndpoint.optional()], ({ config, background }, endpoint) =>
    testEndpoint(endpoint ?? config.embeddings ?? parse(localEndpoint, {}), background.signal),
  ),
  /** The configured language; or that of a message, or else the one that the user last wrote in. */
  language: operation('none', [z.string().optional()], languageFor),
  /** Resolves when background work has finished. */
  idle: operation('none', [], ({ background }) => background.idle()),
}

export type Memory = { [Name in keyof typeof OPERATIONS]: NonNullable<(typeof OPERATIONS)[Name]['method']> } & {
  /** Has a model read the exchanges that wait, until none does or the day's tokens are spent. */
  extractFacts(ask: Ask): Promise<Extracted>
  close(): Promise<void>
}
