// The few words in DSH's own page. The panel's are not loaded there.
import type { Language } from '../../lib/memory.ts'
import type { Recording } from '../../src/api/results.ts'

type State = Recording | 'failed' | 'refused'

const en = {
  memory: 'Memory',
  close: 'Close memory',
  switching: 'Switching…',
  mark: (lines: number, learned: number) =>
    `Memory: ${lines} ${lines === 1 ? 'line' : 'lines'} for this answer${learned > 0 ? `, and ${learned} learned from it` : ''}`,
  notice: {
    text: (model: string) =>
      `Memory now has ${model} read your new conversations in the background, so that later sessions know what you have said. Each goes only to the model that answered it, unless you chose another. This spends tokens.`,
    settings: 'Turn off or limit…',
    dismiss: 'Got it',
  },
  offer: { join: 'Join', always: 'Always, for clones of this remote', apart: 'Keep apart' },
  states: {
    on: 'On the record',
    session: 'Off the record',
    workspace: 'Workspace off the record',
    config: 'Not recording',
    failed: 'Memory unavailable',
    refused: 'Switch failed: still on the record',
  } satisfies Record<State, string>,
  purposes: {
    on: 'Memory keeps what is said in this session. Click to stop.',
    session: 'Memory keeps nothing of this session; DSH still has its own log. Click to resume.',
    workspace: 'Memory keeps nothing of this workspace. Click to change that.',
    config: "autoCapture is off in the plugin's config.",
    failed: 'Click to see why.',
    refused: 'The store could not be written, so what you say here will be kept. Click to try again.',
  } satisfies Record<State, string>,
}

const zh: typeof en = {
  memory: '记忆',
  close: '关闭记忆',
  switching: '正在切换…',
  mark: (lines, learned) => `记忆：这条回答用到了 ${lines} 行${learned > 0 ? `，并从中学到 ${learned} 条` : ''}`,
  notice: {
    text: (model) =>
      `记忆已开始让 ${model} 在后台阅读你的新对话，好让以后的会话知道你说过什么。除非你另外指定，每段对话只发给当时回答它的模型。这会消耗 token。`,
    settings: '关闭或限制…',
    dismiss: '知道了',
  },
  offer: { join: '合并', always: '这个远程仓库的克隆都合并', apart: '保持分开' },
  states: {
    on: '正在记录',
    session: '已停止记录',
    workspace: '工作区已停止记录',
    config: '未记录',
    failed: '记忆不可用',
    refused: '切换失败：仍在记录',
  },
  purposes: {
    on: '本会话的内容会存入记忆。点击可停止。',
    session: '本会话的内容不会存入记忆，DSH 自己的日志不受影响。点击可恢复。',
    workspace: '这个工作区的内容都不会存入记忆。点击可更改。',
    config: '插件配置中关闭了 autoCapture。',
    failed: '点击查看原因。',
    refused: '无法写入存储，你在这里说的话仍会被保存。点击重试。',
  },
}

export type Words = typeof en
export const WORDS: Record<Language, Words> = { en, zh }
