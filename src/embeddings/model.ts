// Which model the stored vectors are of.
import { randomUUID } from 'node:crypto'
import type { Language } from '../errors/message.ts'
import type { Db } from '../store/db.ts'
import type { Maintenance } from '../store/maintenance.ts'
import { getState, setState } from '../store/settings.ts'
import { clearVectors } from '../store/vectors.ts'
import { CALIBRATION_PAIRS } from '../wording/calibration.ts'
import { embedPatiently, type Endpoint } from './endpoint.ts'
import { calibrate, type Calibration, cosine } from './vectors.ts'

/** A model that gives the same sentence a vector further off than this is another model, whatever its name. */
const SAME_MODEL = 0.97

export interface EmbeddingModel {
  id: string
  model: string
  calibrations: Record<Language, Calibration>
  centre: number[]
}

export const storedModel = (db: Db): EmbeddingModel | undefined => getState(db, 'space')

/** Measures the endpoint's model, and starts afresh if the stored vectors are not its own. */
export async function identifyModel({ db, background }: Maintenance, endpoint: Endpoint): Promise<EmbeddingModel> {
  const measure = async (language: Language): Promise<Calibration> => {
    const side = (at: 0 | 1): Promise<number[][]> =>
      embedPatiently(
        endpoint,
        CALIBRATION_PAIRS[language].map((pair) => pair[at]),
        background.signal,
      )
    return calibrate(await side(0), await side(1))
  }
  const calibrations = { en: await measure('en'), zh: await measure('zh') }
  const centre = calibrations.en.centre.map((value, at) => (value + calibrations.zh.centre[at]!) / 2)
  return db.writeUnsynced(() => {
    const stored = storedModel(db)
    const isSame =
      stored?.model === endpoint.model &&
      stored.centre.length === centre.length &&
      cosine(stored.centre, centre) > SAME_MODEL
    if (isSame) return stored
    const model = { id: randomUUID(), model: endpoint.model, calibrations, centre }
    clearVectors(db)
    setState(db, 'queued', undefined)
    setState(db, 'space', model)
    return model
  })
}
