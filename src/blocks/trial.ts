// The first turn of a session that is never had, and why it left out what it did.
import type { z } from 'zod'
import { type Block, silenceOf, textOfBlocks } from '../model/block.ts'
import { RECALL_DEADLINE_MS } from '../model/config.ts'
import { LIMITS } from '../model/limits.ts'
import { findStatement } from '../policy/visibility.ts'
import { searchOptions } from '../retrieval/inputs.ts'
import type { SearchHit } from '../retrieval/results.ts'
import { searchPage } from '../retrieval/search-page.ts'
import { placeOf } from '../workspaces/places.ts'
import { refusalIn } from './compose.ts'
import { type BlockContext, newSessionContext } from './context.ts'
import * as inputs from './inputs.ts'
import { quotes } from './lines.ts'
import { overflowIn } from './overflow.ts'
import { askedIn, type Embedder, isEcho, recallOf, withVector } from './recall.ts'
import { blockViews, linesOf } from './receipts.ts'
import type { Omission, Trial } from './results.ts'
import { Shown } from './shown.ts'
import { messageOf, type TurnAccess, turnIn } from './turn.ts'

const MOST_OMITTED = 8

type Asked = z.output<typeof inputs.trial>

async function omittedFrom(
  access: TurnAccess,
  { question = '', ...place }: Asked,
  blocks: Block[],
  start: BlockContext,
): Promise<Trial['omitted']> {
  const { db, embeddings } = access
  const silence = silenceOf(blocks)
  const context = { ...start, budget: { tokens: LIMITS.blockTokens } }
  const opening = textOfBlocks(blocks.filter(({ kind }) => kind !== 'recall'))
  const asked = await withVector(context, askedIn(context, question), embeddings)
  const roomy = recallOf({ ...context, shown: new Shown(opening) }, asked)
  const given = new Shown(textOfBlocks(blocks))

  const refusalOf = refusalIn(context)

  function omissionOf({ id, excerpt, why }: SearchHit): Omission {
    const entry = findStatement(db, context.viewer, id)!
    const refusal = refusalOf({ entry, excerpt, why })
    if (refusal) return refusal
    if (isEcho(entry, asked.query)) return 'same question'
    if (given.says({ entry, excerpt })) return 'repeat'
    if (silence === 'small-talk' || silence === 'already-shown') return silence
    if (silence === 'weak-match' || silence === 'no-match') return 'weak-match'
    return quotes([roomy.block], id) ? 'over-budget' : 'weaker'
  }

  const options = searchOptions.parse({ ...place, workspace: undefined, prefer: place.workspace })
  return searchPage(access, question, options, await embeddings?.vectorOf(question, place, RECALL_DEADLINE_MS))
    .filter(({ id }) => !quotes(blocks, id))
    .slice(0, MOST_OMITTED)
    .map((hit) => ({ ...hit, omission: omissionOf(hit) }))
}

export async function tryTurn(
  core: TurnAccess,
  { workspace, question, ...clock }: Asked & { workspace: string },
): Promise<Trial> {
  const { db, config, masker, embeddings } = core
  let vector: ReturnType<Embedder['vectorOf']> | undefined
  const once: Embedder = { vectorOf: (...args) => (vector ??= embeddings!.vectorOf(...args)) }
  const access = { db, config, masker, embeddings: embeddings && once }

  const message = messageOf(access, question)
  const context = {
    ...newSessionContext(access, placeOf(db, workspace), clock, message),
    session: { id: 'trial', workspace },
  }
  const blocks = await turnIn(context, access.embeddings, { message })
  return {
    workspace,
    blocks: blocks.flatMap((block) =>
      blockViews(access, linesOf(db, block)).map((view) => ({
        ...view,
        text: block.text,
        budget: block.budget ?? null,
      })),
    ),
    silence: silenceOf(blocks),
    overflow: overflowIn(access, workspace),
    omitted: message ? await omittedFrom(access, { ...clock, workspace, question: message }, blocks, context) : [],
  }
}
