import { h, type JSX } from 'preact'
import { html } from '../../html.ts'
import { Marks } from './marks.ts'
import { Room } from './room.ts'
import { Secrets } from './secrets.ts'
import { Transfer } from './transfer.ts'
import { Workspaces } from './workspaces.ts'

export const Data = (): JSX.Element => html`${[Secrets, Transfer, Workspaces, Room, Marks].map((part) => h(part, {}))}`
