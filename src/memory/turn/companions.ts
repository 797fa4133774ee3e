// What a hit needs beside it to be understood: the statement that corrects it, or the other half of its exchange.
import type { Signal, Statement } from '../../model.ts'
import { keyOf, sourceOf } from '../../posting.ts'
import { openingLine, tellsSomething } from '../../retrieve/importance.ts'
import type { Line } from '../../retrieve/pack.ts'
import { needsScene } from '../../retrieve/scene.ts'
import type { Hit } from '../../retrieve/score.ts'
import type { Evidence } from '../../retrieve/shortlist.ts'
import { WEIGHTS } from '../../retrieve/weights.ts'
import { surroundingsOf } from '../../store/entries.ts'
import { isSmallTalk } from '../../text/words.ts'
import type { Core } from '../core.ts'
import { NEIGHBOURHOOD } from '../read/find.ts'
import { statementsOf } from '../read/present.ts'
import { mayInject, type Situation } from './situation.ts'

const LONGEST_CHAIN = 20
/** An agent comments as it works; its last message before the user's next is the reply. */
const TURN = { ...NEIGHBOURHOOD, count: 12 }

export interface Chosen {
  hit: Hit
  /** Undefined when all that matched is outdated. */
  line: Line | undefined
  rank: number
  entries: Statement[]
  evidence: Evidence
}

/** The end of the chain of corrections that starts at an entry. */
function currentOf(core: Core, entry: Statement): Statement | undefined {
  let current: Statement | undefined = entry
  for (let step = 0; step < LONGEST_CHAIN && current?.corrections[0]; step++) {
    const [next]: Statement[] = statementsOf(core, [current.corrections[0].newer])
    if (step > 0 && openingLine(current, []).excerpt !== '') break
    current = next
  }
  return current === entry ? undefined : current
}

function partnerOf(core: Core, entry: Statement): Statement | undefined {
  const { before, after } = surroundingsOf(core.db, entry.key, TURN)
  const isUser = (posting: number): boolean => sourceOf(posting) === 'user'
  const nextRequest = after.findIndex(isUser)
  const partner =
    entry.source === 'user' ? after.slice(0, nextRequest < 0 ? undefined : nextRequest).at(-1) : before.find(isUser)
  return partner === undefined ? undefined : statementsOf(core, [keyOf(partner)])[0]
}

/** The hit's own line with those that go with it. */
export function* companionsOf(
  core: Core,
  { hit, line, rank, entries, evidence }: Chosen,
  situation: Situation,
): Generator<Line> {
  const companion = (entry: Statement, signal: Signal): Line => ({
    ...openingLine(entry, entries, WEIGHTS.excerptTokens.whole),
    why: { words: [], signals: [signal], score: hit.why.score },
  })
  const current = currentOf(core, hit.entry)
  const isAlreadyAHit = current && entries.slice(0, rank + 3).some(({ key }) => key === current.key)
  if (current && !isAlreadyAHit && mayInject(current, situation)) yield companion(current, 'correction')
  if (!line) return
  yield line
  if (rank >= WEIGHTS.scenes || current || !needsScene(hit, evidence)) return
  const partner = partnerOf(core, hit.entry)
  if (
    partner &&
    mayInject(partner, situation) &&
    (partner.source === 'user' ? !isSmallTalk(partner.text) : tellsSomething(partner))
  ) {
    yield companion(partner, 'scene')
  }
}
