import type { Memory } from '../../src/api/operations.ts'
import { type Ask, extractFacts } from '../../src/api/extract-facts.ts'

export type Call = (operation: keyof Memory, args: unknown[]) => Promise<unknown>

/** Every operation as a method, so that none has to be listed a second time. */
export function memoryOver(call: Call): Memory {
  return new Proxy({} as Memory, {
    get(target, name, memory: Memory) {
      if (typeof name === 'symbol' || name in target || name === 'then' || name === 'toJSON')
        return Reflect.get(target, name)
      if (name === 'extractFacts') return (ask: Ask) => extractFacts(memory, ask)
      return (...args: unknown[]) => call(name as keyof Memory, args)
    },
  })
}
