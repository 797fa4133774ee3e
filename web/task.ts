// Every change is made through here, so that none runs twice at once or fails unseen.
import { useRef, useState } from 'preact/hooks'
import type { Message } from '../lib/memory.ts'
import { reasonOf } from './api.ts'

export interface Task<Input, Result> {
  /** Does nothing while it is running. */
  start: (input: Input) => void
  isRunning: boolean
  result?: Result
  failure?: Message
}

export function useTask<Input, Result>(
  run: (input: Input) => Promise<Result>,
  onEnd: (outcome: { result?: Result; failure?: Message }, input: Input) => void,
): Task<Input, Result> {
  const [state, setState] = useState<Omit<Task<Input, Result>, 'start'>>({ isRunning: false })
  // The second click of a double click may come before the next render.
  const isRunning = useRef(false)
  async function start(input: Input): Promise<void> {
    isRunning.current = true
    setState({ isRunning: true })
    const outcome = await run(input).then(
      (result) => ({ result }),
      (error: unknown) => ({ failure: reasonOf(error) }),
    )
    isRunning.current = false
    setState({ isRunning: false, ...outcome })
    onEnd(outcome, input)
  }
  return { ...state, start: (input) => void (isRunning.current || start(input)) }
}
