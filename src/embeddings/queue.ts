// Embeds what is stored, newest first. The queue is in the store, so the work survives a restart.
import { message } from '../errors/message.ts'
import type { Entry } from '../model/entry.ts'
import { type Viewer, viewerOf, visibleTo } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, lastKey } from '../store/entries.ts'
import type { Maintenance } from '../store/maintenance.ts'
import { getState, setState } from '../store/settings.ts'
import { enqueue, newestQueued, type Passage, queueLength, saveVectors } from '../store/vectors.ts'
import { passagesOf } from '../text/passages.ts'
import { findSecrets } from '../text/secrets/find.ts'
import { textOf } from '../text/sentences.ts'
import { blanked } from '../text/spans.ts'
import { isPausedAt } from '../workspaces/pauses.ts'
import { BATCH, embedPatiently, type Endpoint, EndpointError, PROBE } from './endpoint.ts'
import { type EmbeddingModel, storedModel } from './model.ts'
import { quantised, signsOf } from './vectors.ts'

const QUEUE_STEP = 10_000

/** Queues every entry again. Each keeps its old vectors until it has new ones. */
export const requeueAll = (db: Db): Promise<void> => db.writeUnsynced(() => setState(db, 'queued', undefined))

async function enqueueNew({ db, background }: Maintenance): Promise<void> {
  const queued = (): number => getState<number>(db, 'queued') ?? 0
  while (queued() < lastKey(db)) {
    await db.writeUnsynced(() => {
      const last = Math.min(lastKey(db), queued() + QUEUE_STEP)
      enqueue(db, queued(), last)
      setState(db, 'queued', last)
    })
    await background.yield()
  }
}

function passagesToSend(
  db: Db,
  viewer: Viewer,
  entry: Entry,
): (Omit<Passage, 'signs' | 'vector'> & { key: number; text: string })[] {
  const stored = isPausedAt(db, entry) ? '' : (visibleTo(db, viewer, [entry])[0]?.text ?? '')
  // No rule knows half a secret, so they go before the text is cut. Blanking keeps the entry's offsets.
  const text = blanked(stored, findSecrets(stored))
  return passagesOf(text).map((span) => ({ ...span, key: entry.key, text: textOf(text, span).toWellFormed() }))
}

/** A text that the endpoint keeps refusing, while it takes others, goes without a vector. */
async function vectorsOf(
  endpoint: Endpoint,
  texts: string[],
  signal: AbortSignal,
  isLastTry = false,
): Promise<(number[] | undefined)[]> {
  try {
    return await embedPatiently(endpoint, texts, signal)
  } catch (error) {
    if (!(error instanceof EndpointError && error.mayBeInput)) throw error
    if (texts.length > 1) {
      const half = Math.ceil(texts.length / 2)
      return [
        ...(await vectorsOf(endpoint, texts.slice(0, half), signal)),
        ...(await vectorsOf(endpoint, texts.slice(half), signal)),
      ]
    }
    // This throws if the fault is the endpoint's, and the entry then stays in the queue.
    await embedPatiently(endpoint, [PROBE], signal)
    return isLastTry ? [undefined] : vectorsOf(endpoint, texts, signal, true)
  }
}

/** Returns false, with work left, if `model` is no longer the endpoint's or the store's. */
export async function embedQueued(
  maintenance: Maintenance,
  endpoint: Endpoint,
  model: EmbeddingModel,
  afterBatch: () => void,
): Promise<boolean> {
  const { db, background } = maintenance
  await enqueueNew(maintenance)
  if (newestQueued(db, 1).length === 0) return true
  let hasRefused = false
  return background.track('embed', queueLength(db), async (advance) => {
    for (let keys; (keys = newestQueued(db, BATCH)).length > 0; await enqueueNew(maintenance)) {
      const viewer = viewerOf(true)
      const passages = entriesByKey(db, keys).flatMap((entry) => passagesToSend(db, viewer, entry))
      const vectors = await vectorsOf(
        endpoint,
        passages.map(({ text }) => text),
        background.signal,
      )
      if (vectors.some((vector) => vector && vector.length !== model.centre.length)) return false
      if (vectors.includes(undefined)) {
        hasRefused = true
        background.problems.report('embeddings', message('refusedPassages'), 'refused')
      }

      const embedded = passages.flatMap((passage, at) => {
        const vector = vectors[at]
        return vector ? [{ ...passage, signs: signsOf(vector, model.centre), vector: quantised(vector) }] : []
      })
      const batch = keys
      const saved = await db.writeUnsynced(() => {
        if (storedModel(db)?.id !== model.id) return false
        for (const key of batch)
          saveVectors(
            db,
            key,
            embedded.filter((passage) => passage.key === key),
          )
        return true
      })
      if (!saved) return false
      afterBatch()
      await advance(keys.length)
    }
    if (!hasRefused) background.problems.clear('refused')
    return true
  })
}
