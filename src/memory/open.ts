import type { Config } from '../config.ts'
import * as inputs from '../inputs.ts'
import type { Memory, Operations } from '../operations.ts'
import { explain } from '../store/db.ts'
import { openStore } from '../store/open.ts'
import { backfilledRevisions } from '../store/sessions.ts'
import { Masker } from '../text/secrets/mask.ts'
import { Background } from './background.ts'
import type { Core, EventReaderFactory } from './core.ts'
import { MeaningLane } from './meaning/lane.ts'
import * as preferences from './preferences.ts'
import { read, recent } from './read/browse.ts'
import { search } from './read/search.ts'
import { digest, sessions } from './read/sessions.ts'
import { condition, stats } from './status.ts'
import { exportTo } from './transfer/export.ts'
import { importFrom, importWaitingCard } from './transfer/import.ts'
import { bandBlock } from './turn/band.ts'
import { prepareTurn } from './turn/prepare.ts'
import { recall } from './turn/recall.ts'
import { receipts, saveReceipt } from './turn/receipts.ts'
import { previewSituation } from './turn/situation.ts'
import { standing } from './turn/standing.ts'
import { deriveNow, deriveSoon, rebuild } from './write/derive.ts'
import { forget, previewForget } from './write/forget.ts'
import { mark, remember } from './write/notes.ts'
import { learnSecrets, markBackfilled, record, recordCompaction } from './write/record.ts'
import { isOnRecord, setRecording } from './write/recording.ts'
import { scrubLater } from './write/scrub.ts'

type Implementations = {
  [Name in keyof Operations]: (
    core: Core,
    ...args: Parameters<Operations[Name]>
  ) => ReturnType<Operations[Name]> | Promise<ReturnType<Operations[Name]>>
}

const IMPLEMENTATIONS: Implementations = {
  record,
  recordCompaction,
  learnSecrets,
  backfilled: ({ db }) => Object.fromEntries(backfilledRevisions(db).map(({ id, revision }) => [id, revision])),
  markBackfilled,
  remember,
  mark,
  search,
  recent,
  read,
  sessions,
  digest,
  recall,
  band: (core, options) => bandBlock(core, previewSituation(core, options)),
  standing,
  prepareTurn,
  saveReceipt,
  receipts,
  previewForget,
  forget,
  setRecording,
  isRecording: ({ db }, session) => isOnRecord(db, inputs.parse(inputs.session, session)),
  workspaces: preferences.workspaces,
  labelWorkspace: preferences.labelWorkspace,
  titleWorkspaces: preferences.titleWorkspaces,
  rules: preferences.rules,
  addRule: preferences.addRule,
  switchRule: preferences.switchRule,
  removeRule: (core, id) => preferences.removeOwn(core, 'rule', id),
  synonyms: preferences.synonyms,
  addSynonyms: preferences.addSynonyms,
  removeSynonyms: (core, id) => preferences.removeOwn(core, 'synonyms', id),
  exportTo,
  importFrom,
  rebuild,
  condition,
  stats,
  config: ({ config }) => config,
  language: (core) => previewSituation(core).voice.language,
  idle: ({ background }) => background.idle(),
  async close({ background, db }) {
    await background.stop()
    db.close()
  },
}

/** These do not wait for the latest writes to be indexed: they only write, or have a deadline to keep. */
const IMPATIENT = new Set<string>([
  'record',
  'recordCompaction',
  'markBackfilled',
  'learnSecrets',
  'prepareTurn',
  'saveReceipt',
  'condition',
  'close',
] satisfies (keyof Operations)[])

/** Starts on whatever this process or another has written since it last looked. */
function followUp(core: Core): void {
  deriveSoon(core)
  core.meaning?.catchUp()
}

/** The memory itself, on the calling thread. Everything but tests reaches it through the worker. */
export async function openCore(config: Config, eventReader: EventReaderFactory): Promise<Memory> {
  const db = await openStore(config.dataDir)
  const core: Core = { db, config, eventReader, masker: new Masker(), background: new Background() }
  if (config.embeddings) core.meaning = new MeaningLane(core, config.embeddings)

  core.background.start('card', 'import', () => importWaitingCard(core))
  await core.background.idle()
  followUp(core)
  scrubLater(core)

  const bound = Object.entries(IMPLEMENTATIONS).map(([name, implementation]) => [
    name,
    async (...args: unknown[]) => {
      try {
        if (!IMPATIENT.has(name)) deriveNow(core)
        return await (implementation as (core: Core, ...args: unknown[]) => unknown)(core, ...args)
      } catch (error) {
        throw explain(error, db.file)
      } finally {
        followUp(core)
      }
    },
  ])
  return Object.fromEntries(bound)
}
