import { z } from 'zod'
import { bans, name } from '../model/inputs.ts'

export const guardSwitch = z.object({ id: name, on: z.boolean() })

export const guardTrial = bans.omit({ asks: true }).extend({ workspace: name })

export const storedSwitch = z.object({
  off: z.boolean().optional(),
  /** Names of the turns. */
  overrides: z.array(name).optional(),
})
