// The vector space that the stored vectors belong to.
import { randomUUID } from 'node:crypto'
import type { Language } from '../../model.ts'
import { calibrate, type Calibration, cosine } from '../../retrieve/vectors.ts'
import type { Db } from '../../store/db.ts'
import { getState, setState } from '../../store/settings.ts'
import { clearVectors } from '../../store/vectors.ts'
import { CALIBRATION_PAIRS } from '../../wording/calibration.ts'
import type { Core } from '../core.ts'
import { embedPatiently, type Endpoint } from './endpoint.ts'

/** A model that gives the same sentence a vector further off than this is another model, whatever its name. */
const SAME_MODEL = 0.97

export interface Space {
  id: string
  model: string
  calibrations: Record<Language, Calibration>
  centre: number[]
}

export const currentSpace = (db: Db): Space | undefined => getState(db, 'space')

export function dropSpace(db: Db): void {
  clearVectors(db)
  setState(db, 'space', undefined)
  setState(db, 'queued', undefined)
}

/** Measures the endpoint's model, and starts afresh if the stored vectors are not its own. */
export async function settleSpace({ db, background }: Core, endpoint: Endpoint): Promise<Space> {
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
  return db.write(() => {
    const stored = currentSpace(db)
    const isSame =
      stored?.model === endpoint.model &&
      stored.centre.length === centre.length &&
      cosine(stored.centre, centre) > SAME_MODEL
    if (isSame) return stored
    const space = { id: randomUUID(), model: endpoint.model, calibrations, centre }
    dropSpace(db)
    setState(db, 'space', space)
    return space
  })
}
