import { h, type JSX } from 'preact'
import { html } from '../../html.ts'
import { Room } from './room.ts'
import { Secrets } from './secrets.ts'
import { Transfer } from './transfer.ts'
import { Workspaces } from './workspaces.ts'

export const Data = (): JSX.Element => html`${[Secrets, Transfer, Workspaces, Room].map((part) => h(part, {}))}`
