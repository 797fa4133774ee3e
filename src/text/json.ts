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

export const CALL_OPENINGS = ['({', '()']

/** Anything else of a tool's is a result. */
export const isCall = ({ tool, text }: { tool?: string | null; text: string }): boolean =>
  CALL_OPENINGS.some((opening) => text.startsWith(tool + opening))

/** Undefined unless it is a call that has some. Where the tool is not known, any plain name will do. */
export const argumentsOfCall = (text: string, tool = /^[\w.-]{1,80}/.exec(text)?.[0] ?? 'tool'): unknown =>
  isCall({ tool, text }) ? parseAs(z.unknown(), text.slice(tool.length + 1, -1)) : undefined
