// The parts of an open memory, and how they start and stop.
import { isDeepStrictEqual } from 'node:util'
import { isSweepOwed, sweep } from '../acts/forget.ts'
import { startSecretScan } from '../acts/secrets.ts'
import { configInForce } from '../archive/settings.ts'
import { checkFiles } from '../brief/files.ts'
import { ModelFailures } from '../brief/reading/failures.ts'
import { Embeddings } from '../embeddings/embeddings.ts'
import { Indexer } from '../indexing/indexer.ts'
import { isMergeDue, mergeIndexes } from '../indexing/merge.ts'
import { type Config, configOf, type GivenConfig } from '../model/config.ts'
import { Background } from '../runtime/background.ts'
import { within } from '../runtime/deadline.ts'
import type { Db } from '../store/db.ts'
import { openStore } from '../store/open.ts'
import { isBeingScrubbed } from '../store/scrub-lock.ts'
import { emptyLog, owedScrub } from '../store/scrub.ts'
import { revisionOf } from '../store/totals.ts'
import { Masker } from '../text/secrets/mask.ts'
import { importWaitingCard } from '../transfer/import.ts'
import { startMirror, tryToUpdateMirror, updateMirror } from '../transfer/mirror.ts'
import type { EventReaderFactory } from '../transfer/source.ts'
import { startSurvey } from '../workspaces/save.ts'
import { isWorthWarming, warmUp } from './warm-up.ts'

/** How long opening waits for an interrupted erasure to be finished, before that goes on in the background. */
const SWEEP_WAIT_MS = 100
const IDLE_MS = 500
const SCRUB_WATCH_MS = 2000

/** Only the table of operations takes all of this. What it calls names the parts that it needs. */
export interface Core {
  db: Db
  given: GivenConfig
  config: Config
  masker: Masker
  background: Background
  indexer: Indexer
  embeddings?: Embeddings
  modelFailures: ModelFailures
  eventReader: EventReaderFactory
  /** It has yet to be warmed up on a large store. */
  isCold: boolean
}

/** What the shell gives the core. */
export interface Shell {
  eventReader: EventReaderFactory
  /** It will serve many questions. */
  warmsUp?: boolean
}

export async function startCore(
  given: GivenConfig,
  { eventReader, warmsUp = false }: Shell,
  masker = new Masker(),
): Promise<Core> {
  const db = await openStore(given.dataDir)
  await startMirror(db).catch((error: unknown) => {
    db.close()
    throw error
  })
  const background = new Background()
  const core: Core = {
    db,
    given,
    config: configOf(given),
    eventReader,
    isCold: warmsUp,
    masker,
    background,
    indexer: new Indexer(db, background),
    modelFailures: new ModelFailures(background.problems),
  }

  background.start('card', 'import', () => importWaitingCard(core))
  await background.idle()
  if (isSweepOwed(db)) startSweep(core)
  watchForOwedScrub(core)
  await within(SWEEP_WAIT_MS, background.settled())
  core.indexer.start()
  await core.indexer.awaitLists()
  startSurvey(core)
  startSecretScan(core)
  applySettings(core)
  afterWrite(core)
  return core
}

/** Takes over a scrub that another process has left. One that is still erasing asks for a new scrub at each step. */
function watchForOwedScrub(core: Core): void {
  const { db, background } = core
  let seen: string | undefined
  function look(): void {
    try {
      const id = owedScrub(db)?.id
      if (id && id === seen && !isBeingScrubbed(db.file)) startSweep(core)
      seen = id
    } catch {
      // A store that cannot be read shows in every operation.
    }
  }
  const timer = setInterval(look, SCRUB_WATCH_MS).unref()
  background.signal.addEventListener('abort', () => clearInterval(timer))
}

/** Another process may have changed them, so each operation begins with this. */
export function applySettings(core: Core): void {
  core.config = configInForce(core.db, core.given)
  const { embeddings: endpoint } = core.config
  if (isDeepStrictEqual(endpoint, core.embeddings?.endpoint)) return
  core.embeddings?.stop()
  core.embeddings = endpoint && new Embeddings(core, endpoint)
  core.embeddings?.schedule()
}

/** Off the turn's path, so a turn is told what the last check found. */
export function startFileCheck({ db, background }: Core, directory: string | undefined): void {
  if (directory) background.start(`files ${directory}`, 'store', () => checkFiles(db, directory))
}

async function untilQuiet({ db, background }: Core): Promise<void> {
  let before
  while (before !== revisionOf(db)) {
    before = revisionOf(db)
    await background.delay(IDLE_MS)
  }
}

/** Starts the work that a write leaves. */
export function afterWrite(core: Core): void {
  const { db, background, indexer, embeddings } = core
  indexer.schedule()
  embeddings?.schedule()
  background.start('mirror', 'store', () => updateMirror({ db, background }))
  background.start('checkpoint', 'store', async () => {
    await untilQuiet(core)
    if (isMergeDue(db)) await mergeIndexes(db, background)
    // So that the main file of an idle store is whole without its log, for whoever copies it.
    if (!owedScrub(db)) await emptyLog(db)
    if (core.isCold && isWorthWarming(db)) background.start('warm', 'recall', () => warmUp(core))
  })
}

export async function stopCore({ db, background, indexer }: Core): Promise<void> {
  await background.stop()
  try {
    tryToUpdateMirror(db)
    // So that the next process finds the last writes, even while another holds the lock.
    indexer.catchUp(1)
  } catch {
    // It is done, or reported, at the next start.
  }
  db.close()
}

function startSweep(core: Core): void {
  core.background.start('sweep', 'scrub', () => sweep(core))
}
