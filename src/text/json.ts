import type { z } from 'zod'

/** Undefined unless the text is JSON of that shape. */
export function parseAs<Shape>(shape: z.ZodType<Shape>, json: string): Shape | undefined {
  try {
    return shape.parse(JSON.parse(json))
  } catch {
    return undefined
  }
}
