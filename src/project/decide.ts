import type { z } from 'zod'
import type { BlockAccess } from '../blocks/context.ts'
import { noSuchId } from '../errors/error.ts'
import type { Indexer } from '../indexing/indexer.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { confirmJoin, separateFolder } from '../workspaces/move.ts'
import { answerOffer, offersAt } from '../workspaces/offers.ts'
import type { Place } from '../workspaces/places.ts'
import { offerIdOf, settle } from './decisions.ts'
import type * as inputs from './inputs.ts'
import { placeOfProject, projectPage } from './page.ts'

/** Answers one of the decisions that a project's page has now. */
export async function decide(
  access: BlockAccess & WriteAccess & { indexer: Indexer },
  answer: z.output<typeof inputs.decision>,
): Promise<void> {
  const { db } = access
  const { id, accept } = answer
  const placed = (): Place => placeOfProject(db, answer)
  const decision = projectPage(access, placed()).decisions.find((one) => one.id === id)
  if (!decision) throw noSuchId(id)
  if (decision.kind === 'second look')
    return accept ? confirmJoin(db, decision.path!) : separateFolder(db, decision.path!)
  if (decision.kind !== 'join') return access.indexer.writeActs(() => settle(access, decision, answer))
  const offer = offersAt(access, placed()).find((one) => offerIdOf(one.id) === id)
  await answerOffer(access, placed, { join: accept, id: offer!.id, always: false })
}
