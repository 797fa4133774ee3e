// The user's words that DSH does not log as a prompt: the objective of a goal, and the answers in a question form.
import { createHash } from 'node:crypto'
import { z } from 'zod'
import { idFrom } from '../../src/model/entry.ts'
import { parseAs } from '../../src/text/json.ts'
import { isPrompt, isRound, textOf } from './shapes.ts'
import type { Message } from './types.ts'

export const QUESTION_TOOL = 'ask_user_question'
/** With these the model sets a goal, in its own words. */
export const GOAL_TOOLS = ['create_goal', 'update_goal']

export interface Speech {
  id: string
  text: string
}

/** One id for one wording of a goal, however many rounds repeat it. */
export const goalSpeech = (goalId: string, objective: string): Speech => ({
  id: `goal:${goalId}:${createHash('sha256').update(objective).digest('hex').slice(0, 12)}`,
  text: objective,
})

/** What the user says in a message: a prompt, a late answer, or the objective that a goal's round repeats. */
export function speechIn(message: Message): Speech | undefined {
  const { id, source, content } = message
  if (isPrompt(message)) return { id, text: textOf(content) }
  if (source?.kind === 'user-question-reply') {
    // It is the form with its answers, and so has the options that were not chosen too.
    const text = textOf(content)
    return { id, text: parseAs(filledForm, text) ? answersOf(text, text) : text }
  }
  if (!isRound(message)) return undefined
  const objective = parseAs(z.string(), /^Objective: (.*)$/m.exec(textOf(content))?.[1] ?? '')
  return objective ? goalSpeech(source!.goalId ?? '', objective) : undefined
}

export const lastSpeechIn = (messages: Message[]): Speech | undefined =>
  messages.toReversed().values().map(speechIn).find(Boolean)

const form = z.object({ questions: z.array(z.object({ id: z.string(), question: z.string() })) })
const filledForm = z.object({
  answers: z.array(
    z.object({ id: z.string(), selected: z.array(z.string()).default([]), custom: z.string().optional() }),
  ),
})

export const answerId = (resultId: string): string => idFrom(resultId, 'answer')

/** Each answer after its question, or nothing if the form was dismissed. */
export function answersOf(callArguments: string, result: string): string {
  const questions = parseAs(form, callArguments)?.questions ?? []
  return (parseAs(filledForm, result)?.answers ?? [])
    .flatMap(({ id, selected, custom }) => {
      const answer = [...selected, custom].filter(Boolean).join('; ')
      const question = questions.find((asked) => asked.id === id)?.question
      return answer === '' ? [] : [question ? `(${question}) ${answer}` : answer]
    })
    .join('\n')
}
