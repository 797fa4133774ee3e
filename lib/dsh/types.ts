// The parts of DSH that the plugin uses, as they are from 0.1.0-rc.8 to 0.2. Nothing of DSH is imported at run time.
import type { IncomingMessage, ServerResponse } from 'node:http'

export interface ContentBlock {
  type: string
  text?: string
  /** Of a tool call. */
  id?: string
  name?: string
  arguments?: string
  /** Of a tool result, before 0.2. */
  toolCallId?: string
  content?: ContentBlock[]
}

export interface Message {
  id: string
  role: string
  content: ContentBlock[]
  source?: {
    kind: string
    plugin?: string
    form?: string
    callId?: string
    goalId?: string
    provider?: string
    model?: string
    /** From 0.2, on a prompt that is not the owner's. */
    principal?: { kind?: string }
  }
  /** Of a tool result, from 0.2. */
  toolCallId?: string
}

export interface SessionEvent {
  type: string
  seq: number
  time: number
  data: unknown
  surfaceOp?: 'append' | { op: 'replace' }
}

export interface SessionHeader {
  id: string
  version: number
  createdAt?: number
  cwd?: string
  origin?: string
  parentSession?: string
  isSeeded?: boolean
}

export interface Session {
  header: SessionHeader
  /** What the model would see now. */
  deriveMessages(): Message[]
}

export interface Agent {
  session: Session
}

export interface StepDecision {
  kind: string
  messages?: Message[]
}

export interface ToolCall {
  name: string
  arguments: unknown
  callId: string
  /** Of the model's own call, which for one inside `run_code` is the program's. */
  rootCallId?: string
  agent?: Agent
}

export interface CallDecision {
  kind: 'allow' | 'deny' | 'ask' | 'cancel'
  reason?: string
}

export interface ToolDefinition {
  name: string
  description: string
  parameters: object
  output: { schema: object; render(args: unknown, value: string): ContentBlock[] }
  execute(args: unknown, execution: { agent?: Agent }): Promise<string>
}

export interface CommandDefinition {
  name: string
  description: string
  input: { hint: string }
  recordInput: boolean
  handler(invocation: { agent: Agent; rawInput: string }): Promise<{ kind: 'success' | 'error'; text: string }>
}

export interface Revision {
  header: SessionHeader
  revision?: string
}

export interface StreamChunk {
  type: string
  text?: string
  /** The three counts of input do not overlap. */
  usage?: Partial<Record<`${'input' | 'cacheRead' | 'cacheWrite' | 'output' | 'reasoning'}Tokens`, number>>
  /** Of the last chunk, which is also how a failure arrives. */
  reason?: { kind: string; failure?: { message: string; code?: string; status?: number } }
}

type Dispose = () => unknown

export interface Services {
  tools: { register(tool: ToolDefinition): Dispose }
  commands: { register(command: CommandDefinition): Dispose }
  webServer: {
    port: number
    /** From 0.2. It throws until the port is bound. */
    getOrigin?(): string
    register(route: {
      kind: 'prefix'
      path: string
      /** After 0.2.2, `anonymous` leaves the sign-in to the handler. */
      auth: 'anonymous'
      handler(req: IncomingMessage, res: ServerResponse): unknown
    }): Dispose
  }
  connection: {
    /** The sign-in from 0.1.2 to 0.2.2: a status, or undefined to admit. */
    requestRejection?(req: IncomingMessage): number | undefined
    /** From 0.1.7. A peer has a principal from 0.2. */
    admit?(req: IncomingMessage): { peer?: { principal?: { kind: string } } }
  }
  /** From 0.2, where a session can move. */
  workingDirectory: { get(session: Session): string }
  /** Those that are loaded. */
  sessions: { get(id: string): Session | undefined }
  sessionPersistence: {
    list(): Promise<Revision[]>
    /** From 0.1.5. */
    open(id: string, access: 'read'): Promise<{ read(): Promise<{ events: SessionEvent[] }>; close(): Promise<void> }>
    /** These two are gone from 0.1.5. */
    listSnapshots?(): Promise<Revision[]>
    inspect?(id: string): Promise<{ events: SessionEvent[] }>
  }
  agentDefaultModel: { currentSelection(): { provider: string; model: string } }
  llm: {
    listProviders(): { id: string }[]
    listModels(provider: string): Promise<readonly { id: string }[]>
    resolveModelInfo(
      provider: string,
      model: string,
      signal: AbortSignal,
    ): Promise<{ reasoning?: { efforts: { id: string }[] } }>
    stream(request: object): AsyncIterable<StreamChunk>
  }
  approval: { effectivePolicy?(session: Session): string }
  workspaceRegistry: { list(): { path: string; title: string }[] }
}

export interface Context {
  on(name: 'session/event', listener: (session: Session, event: SessionEvent) => void): unknown
  on(name: 'session/created', listener: (session?: Session) => void): unknown
  on(name: 'agent/inbox/inserted', listener: () => void): unknown
  on(
    name: 'agent/pre-step',
    listener: (step: { agent: Agent }, next: () => Promise<StepDecision>) => Promise<StepDecision>,
  ): unknown
  on(
    name: 'tools/pre-execute',
    listener: (call: ToolCall, next: () => Promise<CallDecision>) => Promise<CallDecision>,
  ): unknown
  effect(setUp: () => Dispose): unknown
  inject<Name extends keyof Services>(names: Name[], use: (ctx: Context & Pick<Services, Name>) => void): unknown
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  provide(name: string, service: unknown): unknown
}

export interface InnerCall {
  name?: string
  rootCallId?: string
  arguments?: unknown
  /** Only once it has ended. */
  content?: ContentBlock[]
}
