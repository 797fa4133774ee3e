// Which git repository a directory is in, from git's own files. No program is run.
import { existsSync, readFileSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'

export interface Checkout {
  /** Of the nearest working tree, which may be a linked one or a submodule. */
  top: string
  /** Of the repository that it belongs to. */
  root: string
  /** What its directories are counted from: `top`, or for a submodule its parent's. */
  base: string
  branch: string | null
  /** Whether `top` is a linked worktree. */
  isLinked: boolean
}

const SUBMODULE = /(?:\.git|[\\/]worktrees[\\/][^\\/]+)[\\/]modules[\\/]/

const textAt = (path: string): string | undefined => (existsSync(path) ? readFileSync(path, 'utf8').trim() : undefined)

/** It stops short of the root and the home folder, since neither makes all of the user's projects one. */
export function* upwardsFrom(directory: string, parentOf = dirname, home = homedir()): Generator<string> {
  for (let folder = directory; folder !== home && folder !== parentOf(folder); folder = parentOf(folder)) yield folder
}

/** The top of the nearest one. */
export const workingTreeOf = (directory: string): string | undefined =>
  isAbsolute(directory) ? upwardsFrom(directory).find((folder) => existsSync(join(folder, '.git'))) : undefined

/** Takes a `.git`, which may be a file that points to the directory. */
export const gitDirAt = (marker: string): string =>
  statSync(marker).isDirectory() ? marker : resolve(dirname(marker), textAt(marker)!.replace('gitdir:', '').trim())

/** Takes a real path. */
export function checkoutOf(directory: string): Checkout | undefined {
  const top = workingTreeOf(directory)
  if (!top) return undefined
  const marker = join(top, '.git')
  const gitDir = gitDirAt(marker)
  const isLinked = gitDir !== marker && basename(dirname(gitDir)) === 'worktrees'
  const parent = !isLinked && SUBMODULE.test(gitDir) ? checkoutOf(dirname(top)) : undefined
  if (parent) return { ...parent, top, isLinked }

  const branch = /^ref: refs\/heads\/(?!\.invalid)(.+)/.exec(textAt(join(gitDir, 'HEAD')) ?? '')?.[1] ?? null
  // By its name, since a worktree still points to where its repository was before a move.
  const owner = isLinked ? dirname(dirname(gitDir)).replace(/[\\/]\.git(?:[\\/]modules[\\/].*)?$/, '') : top
  const isAnothers = !existsSync(gitDir) && existsSync(join(owner, '.git'))
  return { top, base: top, root: isAnothers ? top : owner, branch, isLinked }
}
