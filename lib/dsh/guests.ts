// Whom the model is answering, in a session that its owner shares with guests.
import { callsIn, callsTool, innerCallIn, isGuests, isTurnBoundary, newMessageIn, pairCalls } from './shapes.ts'
import { GOAL_TOOLS, speechIn } from './speech.ts'
import type { ContentBlock, Message, SessionEvent } from './types.ts'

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

/** That of a subagent, from whether its parent had a guest when it began. */
export const delegatedBy = (hasGuest: boolean): Audience => ({
  ...OWNER_ALONE,
  hasGuest,
  hasOwner: !hasGuest,
  isGuestsAgent: hasGuest,
})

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

export function afterEvent(audience: Audience, event: SessionEvent): Audience {
  // A prompt that got no reply at all is still before the model.
  if (isTurnBoundary(event))
    return { ...audience, prompt: audience.prompt === 'waiting' ? 'waiting' : 'answered', goalCalls: [] }
  const isNewGoal = event.type === 'goal/change' && (event.data as { operation?: string }).operation === 'create'
  if (isNewGoal && audience.goalCalls.length === 0) return { ...audience, isGuestsGoal: false }
  const { name = '', rootCallId } = innerCallIn(event) ?? {}
  if (GOAL_TOOLS.includes(name))
    return settingGoal(audience, [...audience.goalCalls.filter(({ id }) => id !== rootCallId), { id: rootCallId }])
  const message = newMessageIn(event)
  return message ? afterMessage(audience, message) : audience
}

export interface GuestChange {
  time: number
  hasGuest: boolean
}

/** When a guest came and went in a log, in order. */
export function guestChanges(start: Audience, events: SessionEvent[]): GuestChange[] {
  const changes = [{ time: 0, hasGuest: start.hasGuest }]
  let audience = start
  for (const event of events) {
    audience = afterEvent(audience, event)
    if (audience.hasGuest !== changes.at(-1)!.hasGuest) changes.push({ time: event.time, hasGuest: audience.hasGuest })
  }
  return changes
}
