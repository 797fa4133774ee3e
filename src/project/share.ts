// Writes the lines that the user picks into the project's AGENTS.md, for their team and for other agents.
import { isUtf8 } from 'node:buffer'
import { existsSync, lstatSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import type { z } from 'zod'
import type { BlockAccess } from '../blocks/context.ts'
import { invalid, MemoryError, messageOf, noSuchId } from '../errors/error.ts'
import { type Message, message } from '../errors/message.ts'
import { SHARED_FILE } from '../model/product.ts'
import { findVisible, viewerOf } from '../policy/visibility.ts'
import { replaceFile } from '../runtime/files.ts'
import type { Db } from '../store/db.ts'
import { folderKey } from '../store/folders.ts'
import { refOf } from '../store/ids.ts'
import { Instructions } from '../text/instructions.ts'
import { bulletOf, withBullets } from '../text/shared-section.ts'
import type * as inputs from './inputs.ts'
import { topOf } from '../workspaces/places.ts'
import { placeOfProject, projectPage } from './page.ts'
import type { Sharing } from './results.ts'
import { idOfLine, requireLine } from './verdicts.ts'

type Request = z.output<typeof inputs.sharing>

const refusal = (path: string, fault: Message): MemoryError => invalid(message('cannotShare', { path, fault }))

/** In a stored workspace only. A session in a worktree has that worktree's. A link is followed, within the project. */
function fileOf(db: Db, request: Request): string {
  const place = placeOfProject(db, request)
  const folder = folderKey(db, place.workspace) && topOf(db, place)
  if (!folder) throw invalid(message('noFolder', { path: place.workspace }))
  const path = join(folder, SHARED_FILE)
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path
  if (existsSync(path) && realpathSync(path).startsWith(folder + sep)) return realpathSync(path)
  throw refusal(path, message('linksOutside'))
}

/** Only what the project's page has, and so nothing that is hidden or from another project. */
function textsOf(access: BlockAccess, request: Request): string[] {
  const { db } = access
  const { lines } = projectPage(access, placeOfProject(db, request))
  return request.ids.map((id) => {
    const line = requireLine(db, id, 'ids')
    if (!lines.some((one) => one.id === idOfLine(line))) throw noSuchId(id, 'ids')
    // The page has only the start of a long note.
    return line.entry ? findVisible(db, viewerOf(true), line.entry.id)!.text : line.fact.fields.statement
  })
}

function plan(access: BlockAccess, request: Request): Sharing & { text: string } {
  const { db } = access
  const path = fileOf(db, request)
  const isNew = !existsSync(path)
  const bytes = isNew ? Buffer.alloc(0) : readFileSync(path)
  if (!isUtf8(bytes) || bytes.includes(0)) throw refusal(path, message('notUtf8'))
  const file = bytes.toString()
  const texts = textsOf(access, request)
  const written = new Instructions([file])
  const insertion = withBullets(
    file,
    [...new Set(texts.map(bulletOf))].filter((bullet) => !written.say(bullet)),
  )
  if (!insertion) throw refusal(path, message('brokenSection'))
  return { path, isNew, ...insertion, asOf: refOf(insertion.text) }
}

export function previewSharing(access: BlockAccess, request: Request): Sharing {
  const { text: _, ...sharing } = plan(access, request)
  return sharing
}

/** The file is replaced in one step, so a failure leaves it whole; unless it has hard links. */
export function share(access: BlockAccess, request: Request): Sharing {
  const { text, ...sharing } = plan(access, request)
  const { path, isNew, added, asOf } = sharing
  if (asOf !== (request.asOf ?? asOf)) throw refusal(path, message('changedSince'))
  if (added.length === 0) return sharing
  try {
    const { mode, nlink = 1 } = isNew ? {} : statSync(path)
    // A rename would part it from its other names, such as CLAUDE.md.
    if (nlink > 1) writeFileSync(path, text, { flush: true })
    else replaceFile(path, text, mode)
  } catch (error) {
    throw invalid(message('cannotWrite', { path, fault: messageOf(error) }), error)
  }
  return sharing
}
