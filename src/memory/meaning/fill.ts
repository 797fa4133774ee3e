// Embeds what is stored, newest first. The queue is in the store, so the work survives a restart.
import type { Entry, Span } from '../../model.ts'
import { quantised, signsOf } from '../../retrieve/vectors.ts'
import { entriesByKey, lastKey } from '../../store/entries.ts'
import { getState, setState } from '../../store/settings.ts'
import { enqueue, newestQueued, type Passage, queueLength, saveVectors } from '../../store/vectors.ts'
import { isHollow } from '../../text/cues.ts'
import { passagesOf } from '../../text/passages.ts'
import { textOf } from '../../text/sentences.ts'
import type { Core } from '../core.ts'
import { isExcluded } from '../write/recording.ts'
import { BATCH, embedPatiently, type Endpoint, EndpointError } from './endpoint.ts'
import { currentSpace, type Space } from './space.ts'

const QUEUE_STEP = 10_000

async function enqueueNew({ db, background }: Core): Promise<void> {
  const queued = (): number => getState<number>(db, 'queued') ?? 0
  while (queued() < lastKey(db)) {
    await db.write(() => {
      const last = Math.min(lastKey(db), queued() + QUEUE_STEP)
      enqueue(db, queued(), last)
      setState(db, 'queued', last)
    })
    await background.breathe()
  }
}

function passagesToSend({ db }: Core, entry: Entry): Span[] {
  const isWithheld = entry.neverInject || isExcluded(db, entry.workspace ?? '')
  return isWithheld || isHollow(entry.text, entry.source === 'assistant') ? [] : passagesOf(entry.text)
}

/** A text that the endpoint refuses, while it takes others, goes without a vector. */
async function vectorsOf(core: Core, endpoint: Endpoint, texts: string[]): Promise<(number[] | undefined)[]> {
  const { signal } = core.background
  try {
    return await embedPatiently(endpoint, texts, signal)
  } catch (error) {
    if (!(error instanceof EndpointError && error.mayBeInput)) throw error
    if (texts.length > 1) {
      const half = Math.ceil(texts.length / 2)
      return [
        ...(await vectorsOf(core, endpoint, texts.slice(0, half))),
        ...(await vectorsOf(core, endpoint, texts.slice(half))),
      ]
    }
    await embedPatiently(endpoint, ['Is the endpoint well?'], signal)
    core.background.report(
      'refused',
      'embeddings',
      'The embedding endpoint refused some passages; they are found by their words only.',
    )
    return [undefined]
  }
}

/** Returns false, with work left, if the space is no longer the model's or the store's. */
export async function fill(core: Core, endpoint: Endpoint, space: Space, afterBatch: () => void): Promise<boolean> {
  const { db, background } = core
  await enqueueNew(core)
  if (newestQueued(db, 1).length === 0) return true
  return background.track('embed', queueLength(db), async (advance) => {
    for (let keys; (keys = newestQueued(db, BATCH)).length > 0; await enqueueNew(core)) {
      const spans = entriesByKey(db, keys).flatMap((entry) =>
        passagesToSend(core, entry).map((span) => ({ entry, span })),
      )
      const vectors = await vectorsOf(
        core,
        endpoint,
        spans.map(({ entry, span }) => textOf(entry.text, span).toWellFormed()),
      )
      if (vectors.some((vector) => vector && vector.length !== space.centre.length)) return false

      const passagesOfKey = (key: number): Passage[] =>
        spans.flatMap(({ entry, span }, at) => {
          const vector = vectors[at]
          return entry.key === key && vector
            ? [{ ...span, signs: signsOf(vector, space.centre), vector: quantised(vector) }]
            : []
        })
      const batch = keys
      const saved = await db.write(() => {
        if (currentSpace(db)?.id !== space.id) return false
        for (const key of batch) saveVectors(db, key, passagesOfKey(key))
        return true
      })
      if (!saved) return false
      afterBatch()
      await advance(keys.length)
    }
    return true
  })
}
