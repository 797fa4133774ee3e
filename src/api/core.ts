// The parts of an open memory, and how they start and stop.
import { isDeepStrictEqual } from 'node:util'
import { isSweepOwed, sweep } from '../archive/forget.ts'
import { startSecretScan } from '../archive/secrets.ts'
import { configInForce } from '../archive/settings.ts'
import { Background } from '../background.ts'
import { type Config, configOf, type GivenConfig } from '../config.ts'
import { within } from '../deadline.ts'
import { Embeddings } from '../embeddings/embeddings.ts'
import { Indexer } from '../indexing/indexer.ts'
import { isMergeDue, mergeIndexes } from '../indexing/merge.ts'
import { ModelFailures } from '../reading/failures.ts'
import type { Db } from '../store/db.ts'
import { openStore } from '../store/open.ts'
import { revisionOf } from '../store/totals.ts'
import { Masker } from '../text/secrets/mask.ts'
import { importWaitingCard } from '../transfer/import.ts'
import type { EventReaderFactory } from '../transfer/source.ts'
import { startSurvey } from '../workspaces/save.ts'

/** How long opening waits for an interrupted erasure to be finished, before that goes on in the background. */
const SWEEP_WAIT_MS = 100
const IDLE_MS = 500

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
}

export async function startCore(
  given: GivenConfig,
  eventReader: EventReaderFactory,
  masker = new Masker(),
): Promise<Core> {
  const db = await openStore(given.dataDir)
  const background = new Background()
  const core: Core = {
    db,
    given,
    config: configOf(given),
    eventReader,
    masker,
    background,
    indexer: new Indexer(db, background),
    modelFailures: new ModelFailures(background.problems),
  }

  background.start('card', 'import', () => importWaitingCard(core))
  await background.idle()
  if (isSweepOwed(db)) background.start('sweep', 'scrub', () => sweep(core))
  await within(SWEEP_WAIT_MS, background.settled())
  core.indexer.start()
  await core.indexer.awaitLists()
  startSurvey(core)
  startSecretScan(core)
  applySettings(core)
  afterWrite(core)
  return core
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

/** Starts the work that a write leaves. */
export function afterWrite({ db, background, indexer, embeddings }: Core): void {
  indexer.schedule()
  embeddings?.schedule()
  background.start('checkpoint', 'store', async () => {
    for (let before; before !== revisionOf(db); await background.delay(IDLE_MS)) before = revisionOf(db)
    if (isMergeDue(db)) await mergeIndexes(db, background)
    // So that the main file of an idle store is whole without its log, for whoever copies it.
    db.truncateLog()
  })
}

export async function stopCore({ db, background, indexer }: Core): Promise<void> {
  await background.stop()
  try {
    // So that the next process finds the last writes, even while another holds the lock.
    indexer.catchUp(1)
  } catch {
    // It is done, or reported, at the next start.
  }
  db.close()
}
