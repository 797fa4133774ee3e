// Whom the model is answering, in a session that its owner shares with guests.
import { callsIn, callsTool, innerCallIn, isGuests, isTurnBoundary, newMessageIn, pairCalls } from './shapes.ts'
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

/** A session's audience now, and when guests came and went. */
export class AudienceHistory {
  #audience: Audience
  readonly #changes: { time: number; hasGuest: boolean }[]

  /** `hadGuest` is for all the time before the first event that is noted. */
  constructor(audience: Audience, hadGuest = audience.hasGuest) {
    this.#audience = audience
    this.#changes = [{ time: -Infinity, hasGuest: hadGuest }]
  }

  get audience(): Audience {
    return this.#audience
  }

  note(event: SessionEvent): void {
    this.#audience = afterEvent(this.#audience, event)
    const { hasGuest } = this.#audience
    if (hasGuest !== this.#changes.at(-1)!.hasGuest) this.#changes.push({ time: event.time, hasGuest })
  }

  /** A subagent of this session works for a guest if there was one when it began. */
  audienceOfSubagent({ createdAt = Infinity }: SessionHeader): Audience {
    const { hasGuest, time: since } = this.#changes.findLast(({ time }) => time <= createdAt)!
    // In doubt it works for both: it is given no memory, and the owner's guards hold.
    const isInDoubt = since === -Infinity && !this.#audience.isGuestsAgent
    return { ...OWNER_ALONE, hasGuest, hasOwner: !hasGuest || isInDoubt, isGuestsAgent: hasGuest }
  }
}
