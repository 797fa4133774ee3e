import { LIMITS } from '../../src/model/limits.ts'
import type { Context } from '../dsh/types.ts'
import type { Plugin } from './plugin.ts'

/** Passes on DSH's workspace titles after each turn, when the workspace is surely stored. Headless DSH has none. */
export function followWorkspaceTitles(ctx: Context, { memory, outbox }: Plugin): void {
  ctx.inject(['workspaceRegistry'], (host) => {
    const sync = (): void =>
      outbox.post(() =>
        memory.titleWorkspaces(
          host.workspaceRegistry
            .list()
            .map(({ path, title }) => ({ workspace: path, label: title.slice(0, LIMITS.labelChars) })),
        ),
      )
    sync()
    host.on('session/event', (_, { type }) => type === 'turn/end' && sync())
  })
}
