import { z } from 'zod'

/** Undefined unless the text is JSON of that shape. */
export function parseAs<Shape>(shape: z.ZodType<Shape>, json: string): Shape | undefined {
  try {
    return shape.parse(JSON.parse(json))
  } catch {
    return undefined
  }
}

/** As a call is stored. Its arguments are JSON. */
export const textOfCall = (tool: string, args: string): string => `${tool}(${args})`

const CALL = /^[\w.-]{1,80}\((?=\{\s*")/

/** Undefined unless the text is a stored call, `tool({…})`, that has some. */
export function argumentsOfCall(text: string): unknown {
  const opening = CALL.exec(text)?.[0]
  return opening && parseAs(z.unknown(), text.slice(opening.length, -1))
}
