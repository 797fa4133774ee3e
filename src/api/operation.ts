import type { z } from 'zod'
import { parse } from '../errors/validation.ts'
import type { Core } from './core.ts'

export type Effect =
  /** First lets the index take in the latest writes. */
  | 'read'
  /** Is followed by the work that a write leaves. */
  | 'write'
  /** Neither: it has a deadline to keep, or does not read the index. */
  | 'none'

export interface Operation<Method> {
  effect: Effect
  /** Carries the type only. */
  method?: Method
  /** @internal Throws `invalid` for bad arguments, before anything is done. */
  run: (core: Core, args: unknown[]) => unknown
}

type Schemas = readonly z.ZodType[]

/** @internal Declares an operation by the schemas of its arguments and its function. */
export function operation<const Args extends Schemas, Result>(
  effect: Effect,
  schemas: Args,
  run: (core: Core, ...args: { -readonly [At in keyof Args]: z.output<Args[At]> }) => Result,
): Operation<(...args: z.input<z.ZodTuple<Args, null>>) => Promise<Awaited<Result>>> {
  return {
    effect,
    run: (core, args) => run(core, ...(schemas.map((schema, at) => parse(schema, args[at])) as never)),
  }
}
