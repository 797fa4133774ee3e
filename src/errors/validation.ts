// Checking input against a schema, with its faults as messages. A schema words a fault of its own by a message's code.
import type { z } from 'zod'
import { MemoryError } from './error.ts'
import { isMessageCode, type Message, message, ofField } from './message.ts'

const BOUNDS: Record<
  string,
  { too_small: 'tooShort' | 'tooFew' | 'atLeast'; too_big: 'tooLong' | 'tooMany' | 'atMost' }
> = {
  string: { too_small: 'tooShort', too_big: 'tooLong' },
  array: { too_small: 'tooFew', too_big: 'tooMany' },
  number: { too_small: 'atLeast', too_big: 'atMost' },
}

function faultOf(issue: z.core.$ZodIssue): Message {
  if (isMessageCode(issue.message)) return { code: issue.message }
  switch (issue.code) {
    case 'too_small':
    case 'too_big': {
      const codes = BOUNDS[issue.origin] ?? BOUNDS.number!
      return message(codes[issue.code], { limit: Number(issue.code === 'too_big' ? issue.maximum : issue.minimum) })
    }
    case 'invalid_type':
      if (issue.expected === 'int') return message('notWhole')
      return issue.message.endsWith('received undefined')
        ? message('required')
        : message('wrongType', { type: issue.expected })
    case 'invalid_value':
      return message('oneOf', { options: issue.values.join(', ') })
    case 'unrecognized_keys':
      return message('unknownFields', { keys: issue.keys.join(', ') })
    default:
      return 'options' in issue && Array.isArray(issue.options)
        ? message('oneOf', { options: issue.options.join(', ') })
        : message('wrongForm')
  }
}

export function describeIssues({ issues }: Pick<z.ZodError, 'issues'>, within: string[] = []): Message {
  const faults = issues.map((issue) => {
    const field = [...within, ...issue.path].join('.')
    return field ? ofField(field, faultOf(issue)) : faultOf(issue)
  })
  return faults.length === 1 ? faults[0]! : message('all', { faults })
}

/** Throws an `invalid` error that names each bad field, under the schema's description if it has one. */
export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input)
  if (!result.success)
    throw new MemoryError('invalid', describeIssues(result.error, schema.description ? [schema.description] : []))
  return result.data
}
