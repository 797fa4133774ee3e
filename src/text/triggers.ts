import { RE2JS } from 're2js'
import { invalid, messageOf } from '../errors/error.ts'
import { message, ofField } from '../errors/message.ts'
import { bothEnds, foldScript } from './fold.ts'

/** A request is made at the start or the end of a message; its middle is usually a paste. */
const READ_CHARS = 600
const LARGEST_PROGRAM = 2000

const compiled = new Map<string, RE2JS>()

/** RE2 runs in time linear in the text, so no trigger can hang the worker. Throws `invalid` for a bad one. */
export function compileTrigger(trigger: string): RE2JS {
  let pattern = compiled.get(trigger)
  if (pattern) return pattern
  try {
    pattern = RE2JS.compile(trigger, RE2JS.CASE_INSENSITIVE)
  } catch (error) {
    throw invalid(
      ofField('trigger', message('notPattern', { detail: messageOf(error).replace('error parsing regexp: ', '') })),
    )
  }
  if (pattern.programSize() > LARGEST_PROGRAM) throw invalid(ofField('trigger', message('tooComplex')))
  compiled.set(trigger, pattern)
  return pattern
}

/** Gives a test of whether the message sets off a trigger. */
export function triggerTest(message: string): (trigger: string) => boolean {
  const text = bothEnds(message, READ_CHARS)
  const spellings = [...new Set([text, foldScript(text)])]
  return (trigger) => spellings.some((spelling) => compileTrigger(trigger).test(spelling))
}
