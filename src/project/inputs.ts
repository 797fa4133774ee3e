import { z } from 'zod'
import { note } from '../archive/inputs.ts'
import { bans, ids, name, session } from '../model/inputs.ts'
import { bareRef } from '../model/ref.ts'

export const keeping = z.object({
  id: name,
  /** In place of the model's sentence. */
  text: note.shape.text.optional(),
  everywhere: z.boolean().default(false),
  /** In place of the line's own guard. */
  ...bans.shape,
})

/** A change that the assistant may not make by itself. `of` and `note` are refs. */
export const proposal = z.object({
  does: z.enum(['replace', 'retract', 'restore', 'widen']),
  of: name,
  /** Has the text that would replace it. */
  note: name.optional(),
})

export const project = z.object({ workspace: name.optional(), session: session.optional() })

export const decision = project.extend({
  id: name.transform(bareRef),
  accept: z.boolean(),
  /** Of two lines in conflict, the one that stays; by default the later. */
  keep: name.transform(bareRef).optional(),
})

export const sharing = project.extend({
  ids: ids.min(1),
  /** From the preview, so that a file which has changed since is left alone. */
  asOf: name.optional(),
})
