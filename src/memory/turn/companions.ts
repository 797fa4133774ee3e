// What a hit needs beside it to be understood: the statement that corrects it, or the other half of its exchange.
import type { Statement } from '../../model.ts'
import { keyOf, type Posting, sourceOf } from '../../posting.ts'
import { tellsSomething } from '../../retrieve/importance.ts'
import { surroundingsOf } from '../../store/surroundings.ts'
import { isSmallTalk } from '../../text/words.ts'
import type { Core } from '../core.ts'
import { NEIGHBOURHOOD } from '../read/find.ts'
import { statementsOf } from '../read/present.ts'

const LONGEST_CHAIN = 50
/** An agent comments as it works; its last message before the user's next is the reply. */
const TURN = { ...NEIGHBOURHOOD, count: 12 }

/** The entries that correct this one, and those that correct them, the newest first. */
export function successorsOf(core: Core, entry: Statement): Statement[] {
  const chain: Statement[] = []
  for (let next = entry.corrections[0]; next && chain.length < LONGEST_CHAIN; next = chain[0]?.corrections[0]) {
    chain.unshift(...statementsOf(core, [next.newer]))
  }
  return chain
}

/** The reply to a user's message, or the message that a reply answers, unless that is only chatter. */
export function partnerOf(core: Core, entry: Statement): Statement | undefined {
  const { before, after } = surroundingsOf(core.db, entry.key, TURN)
  const isUser = (posting: Posting): boolean => sourceOf(posting) === 'user'
  const replies = after.some(isUser) ? after.slice(0, after.findIndex(isUser)) : after
  const posting = entry.source === 'user' ? replies.at(-1) : before.find(isUser)
  const [partner] = posting === undefined ? [] : statementsOf(core, [keyOf(posting)])
  return partner && (partner.source === 'user' ? !isSmallTalk(partner.text) : tellsSomething(partner))
    ? partner
    : undefined
}
