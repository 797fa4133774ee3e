// Whom the model is answering, in a session that its owner shares with guests.
import { isGuests, newMessageIn } from './shapes.ts'
import { GOAL_TOOLS, speechIn } from './speech.ts'
import type { ContentBlock, Message, SessionEvent } from './types.ts'

/** Also from inside a program. */
const setsGoal = ({ type, name, arguments: args = '' }: ContentBlock): boolean =>
  type === 'tool-call' && GOAL_TOOLS.some((tool) => name === tool || (name === 'run_code' && args.includes(tool)))

export interface Audience {
  /** A guest is among those who have spoken since the answer before. */
  hasGuest: boolean
  isAnswered: boolean
  /** The model's last reply sets a goal, so a change of goal is not the user's. */
  isSettingGoal: boolean
  /** The model set the goal while it was answering a guest, so the goal's rounds speak for them. */
  isGuestsGoal: boolean
}

export const OWNER_ALONE: Audience = { hasGuest: false, isAnswered: true, isSettingGoal: false, isGuestsGoal: false }

export function afterMessage(audience: Audience, message: Message): Audience {
  const { hasGuest, isAnswered, isGuestsGoal } = audience
  if (message.role === 'assistant') {
    const isSettingGoal = message.content.some(setsGoal)
    return {
      hasGuest,
      isAnswered: !message.content.some(({ type }) => type === 'tool-call'),
      isSettingGoal,
      isGuestsGoal: isSettingGoal ? hasGuest : isGuestsGoal,
    }
  }
  // A round is nobody's new prompt.
  if (message.source?.kind === 'goal') return { ...audience, hasGuest: hasGuest || isGuestsGoal }
  if (!isGuests(message) && !speechIn(message)) return audience
  return { ...audience, hasGuest: isGuests(message) || (hasGuest && !isAnswered), isAnswered: false }
}

export function afterEvent(audience: Audience, event: SessionEvent): Audience {
  if (event.type === 'turn/end') return { ...audience, isAnswered: true, isSettingGoal: false }
  const isNewGoal = event.type === 'goal/change' && (event.data as { operation?: string }).operation === 'create'
  if (isNewGoal && !audience.isSettingGoal) return { ...audience, isGuestsGoal: false }
  const message = newMessageIn(event)
  return message ? afterMessage(audience, message) : audience
}
