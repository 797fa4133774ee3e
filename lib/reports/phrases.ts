// The words of the reports that /memory prints. The tool and the CLI use the English ones.
import type { Language } from '../../src/errors/message.ts'
import type { Source } from '../../src/model/entry.ts'
import type { Flag } from '../../src/wording/flags.ts'

const en = {
  allWorkspaces: 'all workspaces',
  pinned: 'pinned',
  flags: (ref: string | null): Record<Flag, string> => ({
    replaced: `superseded by ${ref ?? 'a note'}`,
    supersededBy: `maybe superseded by ${ref}`,
    expired: 'expired',
    retracted: 'retracted',
    passages: 'partly retracted or hidden',
    neverInject: 'never injected',
    truncated: 'cut at the size limit',
  }),
  saidLater: 'said later',
  summary: "a model's summary: ",
  noHits: 'Nothing matches.',
  remembered: 'Remembered: ',
  status: { ok: 'ok', degraded: 'degraded' },
  problem: (kind: string) => `Problem (${kind}): `,
  job: (name: string) => `Working (${name})`,
  progress: (done: number, total: number) => `: ${done} of ${total}`,
  colon: ': ',
  separator: '; ',
  store: 'Store: ',
  sources: { user: 'user', assistant: 'assistant', tool: 'tool', note: 'note' } satisfies Record<Source, string>,
  records: (records: number, bySource: string, size: string) =>
    `Records: ${records} (${bySource || 'nothing'}), ${size}`,
  sessions: (sessions: number, workspaces: number) => `Sessions: ${sessions}; workspaces: ${workspaces}`,
  injected: (tokens: number, given: number, turns: number) =>
    `Injected: about ${tokens} tokens, in ${given} of ${turns} turns`,
}

const zh: typeof en = {
  allWorkspaces: '所有工作区',
  pinned: '置顶',
  flags: (ref) => ({
    replaced: ref ? `已被 ${ref} 取代` : '已被笔记取代',
    supersededBy: `可能已被 ${ref} 取代`,
    expired: '已过期',
    retracted: '已过时',
    passages: '部分已过时或隐藏',
    neverInject: '对模型隐藏',
    truncated: '超长，已截断',
  }),
  saidLater: '后来说过',
  summary: '模型的摘要：',
  noHits: '没有匹配的内容。',
  remembered: '已记住：',
  status: { ok: '正常', degraded: '有问题' },
  problem: () => '问题：',
  job: () => '后台任务',
  progress: (done, total) => `：${done} / ${total}`,
  colon: '：',
  separator: '；',
  store: '位置：',
  sources: { user: '用户', assistant: '助手', tool: '工具', note: '笔记' },
  records: (records, bySource, size) => `共 ${records} 条${bySource && `（${bySource}）`}，${size}`,
  sessions: (sessions, workspaces) => `${sessions} 个会话，${workspaces} 个工作区`,
  injected: (tokens, given, turns) => `${turns} 个回合中有 ${given} 个带上了记忆，共约 ${tokens} token`,
}

export const REPORT_PHRASES: Record<Language, typeof en> = { en, zh }
