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

/** `tool({…})` or `tool()`. */
const CALL = /^[\w.:-]{1,80}(?=\([{)])/

const toolOfCall = (text: string): string | undefined => CALL.exec(text)?.[0]

/** Anything else of a tool's is a result. */
export const isCall = ({ tool, text }: { tool?: string | null; text: string }): boolean =>
  !!tool && toolOfCall(text) === tool

/** Undefined unless it is a call that has some. */
export function argumentsOfCall(text: string): unknown {
  const tool = toolOfCall(text)
  return tool && parseAs(z.unknown(), text.slice(tool.length + 1, -1))
}
