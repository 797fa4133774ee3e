// Whom the model is answering, in a session that its owner shares with guests.
import {
  callsIn,
  callsTool,
  innerCallIn,
  isGuests,
  isSubagent,
  isTurnBoundary,
  mayHaveGuests,
  newMessageIn,
  pairCalls,
} from './shapes.ts'
import { GOAL_TOOLS, speechIn } from './speech.ts'
import type { ContentBlock, Message, SessionEvent, SessionHeader } from './types.ts'

const setsGoal = (call: ContentBlock): boolean => GOAL_TOOLS.some((tool) => callsTool(call, tool))

export interface Audience {
  /** A guest is among those who have spoken since the answer before. */
  hasGuest: boolean
  /** The same, for the owner. */
  hasOwner: boolean
  /** How far the model has got with what was last said. */
  prompt: 'waiting' | 'in hand' | 'answered'
  /** The model's calls that are setting a goal. While there is one, a change of goal is not the user's. */
  goalCalls: { id?: string }[]
  /** The model set the goal while it was answering a guest, so the goal's rounds speak for them. */
  isGuestsGoal: boolean
  /** It is a subagent that was begun for a guest, and so works for them whatever it is told. */
  isGuestsAgent?: boolean
}

export const OWNER_ALONE: Audience = {
  hasGuest: false,
  hasOwner: true,
  prompt: 'answered',
  goalCalls: [],
  isGuestsGoal: false,
}

/** Once these calls of the model's have begun to set a goal. */
const settingGoal = (audience: Audience, goalCalls: Audience['goalCalls']): Audience => ({
  ...audience,
  goalCalls,
  isGuestsGoal: goalCalls.length > 0 ? audience.hasGuest : audience.isGuestsGoal,
})

export function afterMessage(audience: Audience, message: Message): Audience {
  const { hasGuest, hasOwner, prompt, goalCalls, isGuestsGoal } = audience
  const { awaiting, answered } = pairCalls(goalCalls, message, (calls) => calls.filter(setsGoal))
  if (message.role === 'assistant')
    return { ...settingGoal(audience, awaiting), prompt: callsIn(message).length > 0 ? 'in hand' : 'answered' }
  if (answered) return { ...audience, goalCalls: awaiting }
  // A round is nobody's new prompt.
  if (message.source?.kind === 'goal')
    return { ...audience, hasGuest: hasGuest || isGuestsGoal, hasOwner: !isGuestsGoal }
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
): { id: string; objective: string } | undefined {
  if (type !== 'goal/change' || goalCalls.length > 0) return undefined
  const { operation, goal } = data as { operation?: string; goal?: { id: string; objective: string } }
  return operation === 'create' || operation === 'edit' ? goal : undefined
}

export function afterEvent(audience: Audience, event: SessionEvent): Audience {
  // A prompt that got no reply at all is still before the model.
  if (isTurnBoundary(event))
    return { ...audience, prompt: audience.prompt === 'waiting' ? 'waiting' : 'answered', goalCalls: [] }
  if (usersGoalIn(audience, event)) return { ...audience, isGuestsGoal: false }
  const { name = '', rootCallId } = innerCallIn(event) ?? {}
  if (GOAL_TOOLS.includes(name))
    return settingGoal(audience, [...audience.goalCalls.filter(({ id }) => id !== rootCallId), { id: rootCallId }])
  const message = newMessageIn(event)
  return message ? afterMessage(audience, message) : audience
}

/** Whom a session was answering at some moment. Where that is in doubt it is both: no memory is given, and guards hold. */
type Answering = Pick<Audience, 'hasGuest' | 'hasOwner'>

const IN_DOUBT: Answering = { hasGuest: true, hasOwner: true }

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
    const { hasGuest, hasOwner } = delegatorOf(header) === undefined ? OWNER_ALONE : inherited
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
