// Whom the model is answering, in a session that its owner shares with guests.
import {
  callsIn,
  callsTool,
  innerCallIn,
  isGuests,
  isRound,
  isSubagent,
  isTurnBoundary,
  mayHaveGuests,
  newMessageIn,
  pairCalls,
} from './shapes.ts'
import { GOAL_TOOLS, speechIn } from './speech.ts'
import type { ContentBlock, Message, SessionEvent, SessionHeader } from './types.ts'

const setsGoal = (call: ContentBlock): boolean => GOAL_TOOLS.some((tool) => callsTool(call, tool))

/** Whom a session is answering. Where that is in doubt it is both: no memory is given, and guards hold. */
interface Answering {
  /** A guest is among those who have spoken since the answer before. */
  hasGuest: boolean
  /** The same, for the owner. */
  hasOwner: boolean
}

const OWNER: Answering = { hasGuest: false, hasOwner: true }
const IN_DOUBT: Answering = { hasGuest: true, hasOwner: true }

export interface Audience extends Answering {
  /** How far the model has got with what was last said. */
  prompt: 'waiting' | 'in hand' | 'answered'
  /** The model's calls that are setting a goal. While there is one, a change of goal is not the user's. */
  goalCalls: { id?: string }[]
  /** For whom the goal's rounds speak: whomever the model was answering when it set the goal. */
  goal: Answering
  /** It is a subagent that was begun for a guest, and so works for them whatever it is told. */
  isGuestsAgent?: boolean
}

export const OWNER_ALONE: Audience = { ...OWNER, prompt: 'answered', goalCalls: [], goal: OWNER }

/** Once these calls of the model's have begun to set a goal. */
const settingGoal = (audience: Audience, goalCalls: Audience['goalCalls']): Audience => ({
  ...audience,
  goalCalls,
  goal: goalCalls.length === 0 ? audience.goal : { hasGuest: audience.hasGuest, hasOwner: audience.hasOwner },
})

export function afterMessage(audience: Audience, message: Message): Audience {
  const { hasGuest, hasOwner, prompt, goalCalls, goal } = audience
  const { awaiting, answered } = pairCalls(goalCalls, message, (calls) => calls.filter(setsGoal))
  if (message.role === 'assistant')
    return { ...settingGoal(audience, awaiting), prompt: callsIn(message).length > 0 ? 'in hand' : 'answered' }
  if (answered) return { ...audience, goalCalls: awaiting }
  // A round is nobody's new prompt.
  if (isRound(message)) return { ...audience, hasGuest: hasGuest || goal.hasGuest, hasOwner: goal.hasOwner }
  if (audience.isGuestsAgent || (!isGuests(message) && !speechIn(message))) return audience
  const isOpen = prompt !== 'answered'
  return {
    ...audience,
    hasGuest: isGuests(message) || (hasGuest && isOpen),
    hasOwner: !isGuests(message) || (hasOwner && isOpen),
    prompt: 'waiting',
  }
}

/** The goal that an event sets or rewords, unless a call of the model's is doing that. */
export function usersGoalIn(
  { goalCalls }: Audience,
  { type, data }: SessionEvent,
): { id: string; objective: string; isNew: boolean } | undefined {
  if (type !== 'goal/change' || goalCalls.length > 0) return undefined
  const { operation, goal } = data as { operation?: string; goal?: { id: string; objective: string } }
  const isNew = operation === 'create'
  return goal && (isNew || operation === 'edit') ? { ...goal, isNew } : undefined
}

export function afterEvent(audience: Audience, event: SessionEvent): Audience {
  // A prompt that got no reply at all is still before the model.
  if (isTurnBoundary(event))
    return { ...audience, prompt: audience.prompt === 'waiting' ? 'waiting' : 'answered', goalCalls: [] }
  const usersGoal = usersGoalIn(audience, event)
  // An edit may leave a guest's words in it.
  if (usersGoal) return { ...audience, goal: usersGoal.isNew || !audience.goal.hasGuest ? OWNER : IN_DOUBT }
  const { name = '', rootCallId } = innerCallIn(event) ?? {}
  if (GOAL_TOOLS.includes(name))
    return settingGoal(audience, [...audience.goalCalls.filter(({ id }) => id !== rootCallId), { id: rootCallId }])
  const message = newMessageIn(event)
  return message ? afterMessage(audience, message) : audience
}

/** The session whose audience this one takes over, if that may have had a guest. */
export const delegatorOf = (header: SessionHeader): string | undefined =>
  isSubagent(header) && mayHaveGuests(header) ? header.parentSession : undefined

/** A session's audience now, and when guests came and went. */
export class AudienceHistory {
  #audience: Audience
  readonly #changes: (Answering & { time: number })[]

  /**
   * `delegator` is the history of the session that `delegatorOf` names, if it can be had. `messages` are those from
   * before the first event that is noted. They have no times, so a guest among them may have been there at any.
   */
  constructor(header: SessionHeader, delegator: AudienceHistory | undefined, messages: Message[] = []) {
    const inherited = delegator ? delegator.#at(header.createdAt) : IN_DOUBT
    const { hasGuest, hasOwner } = delegatorOf(header) === undefined ? OWNER : inherited
    this.#audience = messages.reduce(afterMessage, { ...OWNER_ALONE, hasGuest, hasOwner, isGuestsAgent: hasGuest })
    this.#changes = [{ time: -Infinity, ...(messages.some(isGuests) ? IN_DOUBT : { hasGuest, hasOwner }) }]
  }

  get audience(): Audience {
    return this.#audience
  }

  note(event: SessionEvent): void {
    this.#audience = afterEvent(this.#audience, event)
    const { hasGuest, hasOwner } = this.#audience
    const last = this.#changes.at(-1)!
    if (hasGuest !== last.hasGuest || hasOwner !== last.hasOwner)
      this.#changes.push({ time: event.time, hasGuest, hasOwner })
  }

  #at(moment = Infinity): Answering {
    return this.#changes.findLast(({ time }) => time <= moment)!
  }
}
