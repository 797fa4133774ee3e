// Offers a new folder the memory of a project that it resembles.
import { say } from '../../src/errors/message.ts'
import { mayJoinAlways, outcomeOfOffer, PROJECT_PHRASES } from '../../src/wording/workspaces.ts'
import type { JoinOffer } from '../../src/api/results.ts'
import { api, post, reasonOf } from '../api.ts'
import type { Answers } from './answers.ts'
import type { Component, Kit } from './kit.ts'
import { WORDS } from './words.ts'

export function offerOf(
  { createElement: h, useState, useEffect, button, useLanguage }: Kit,
  answers: Answers,
): Component {
  return ({ sessionId: session, messageId }) => {
    const language = useLanguage()
    const words = WORDS[language]
    const phrases = PROJECT_PHRASES[language]
    const [offers, setOffers] = useState<JoinOffer[]>([])
    const [outcome, setOutcome] = useState('')
    useEffect(() => {
      const show = (): void => setOffers(answers.offersBeside(session, messageId))
      show()
      return answers.watch(session, messageId, show)
    }, [session, messageId])

    async function answer(reply: { join: boolean; id?: number; always?: boolean }): Promise<void> {
      try {
        const { joined } = await post(api.sessions.join, { session, ...reply })
        setOffers([])
        setOutcome(outcomeOfOffer(joined, language))
      } catch (error) {
        setOutcome(say(reasonOf(error), language))
      }
      answers.refresh()
    }
    const choice = (label: string, reply: Parameters<typeof answer>[0]): unknown =>
      button('answer', { onClick: () => answer(reply) }, label)
    const row = (offer: JoinOffer): unknown =>
      h(
        'p',
        { key: offer.id },
        h('span', { title: offer.path }, phrases.offer(offer)),
        choice(words.offer.join, { join: true, id: offer.id }),
        mayJoinAlways(offer.why) && choice(words.offer.always, { join: true, id: offer.id, always: true }),
        offer === offers.at(-1) && choice(words.offer.apart, { join: false }),
      )
    if (offers.length === 0 && !outcome) return null
    return h(
      'div',
      { className: 'memory-band-offer', role: 'group', 'aria-label': words.memory },
      offers.map(row),
      h('p', { role: 'status' }, outcome),
    )
  }
}
