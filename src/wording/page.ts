// The words of a project's page, for the panel, /memory and the command line.
import type { Language } from '../errors/message.ts'
import { FACT_KINDS } from '../model/fact.ts'

const en = {
  sections: {
    decisions: 'For you to decide',
    fresh: 'New since your last visit',
    note: 'Notes',
    rule: 'Rules',
    decision: 'Decisions',
    fix: 'Fixes',
    fact: 'Facts',
    handover: 'Last sessions',
    wrong: 'Marked wrong',
  },
  given: { opening: '', recall: 'when relevant', instructions: 'in AGENTS.md', never: 'not given' },
  guard: { on: 'guards', off: 'guard is off', resting: 'guard rests' },
  gone: (path: string) => `${path} is gone`,
  until: (day: string) => `until ${day}`,
  times: (times: number) => `said ${times} times`,
  open: 'Still open:',
  asks: {
    conflict: 'These two seem to conflict.',
    replace: 'The assistant proposes to change this.',
    retract: 'The assistant proposes to drop this.',
    restore: 'The assistant proposes to bring this back.',
    'taken back': 'You seem to have taken this note back.',
    widen: 'This holds in this project. Should it hold in all of them?',
    contradiction: 'You have since said otherwise than this line of an instruction file. Only you can change the file.',
    join: 'This folder may be the same project as another. Should they share their memory?',
    'second look': 'An earlier version joined this folder by itself. Is it the same project?',
  },
  empty: 'Nothing has been learned here yet.',
  everywhere: 'holds in all projects',
  stillWritten: 'An instruction file still says it, so every session gets it until you edit that file.',
  kept: 'It is your own note now.',
  decided: 'Done.',
  shared: (path: string) => `Added to ${path}.`,
  confirmSharing: 'Nothing was written. Add --yes to go ahead.',
  alreadyShared: (path: string) => `${path} says that already.`,
}

const zh: typeof en = {
  sections: {
    decisions: '等你决定',
    fresh: '上次查看之后的新内容',
    note: '笔记',
    rule: '规则',
    decision: '决定',
    fix: '修复',
    fact: '事实',
    handover: '最近的会话',
    wrong: '已标为错误',
  },
  given: { opening: '', recall: '相关时才带上', instructions: '已在 AGENTS.md', never: '不会带上' },
  guard: { on: '会拦截', off: '拦截已关闭', resting: '拦截已暂停' },
  gone: (path) => `${path} 已不存在`,
  until: (day) => `有效期至 ${day}`,
  times: (times) => `说过 ${times} 次`,
  open: '未完成：',
  asks: {
    conflict: '这两条似乎互相冲突。',
    replace: '助手建议修改这一条。',
    retract: '助手建议停用这一条。',
    restore: '助手建议恢复这一条。',
    'taken back': '你似乎已经收回了这条笔记。',
    widen: '这一条目前只用于本项目。要用于所有项目吗？',
    contradiction: '你后来说的与指令文件中的这一行不一致。文件需要你自己修改。',
    join: '此目录可能与另一个项目是同一个。要共用记忆吗？',
    'second look': '旧版本曾自动并入这个目录。它确是同一个项目吗？',
  },
  empty: '这里还没有学到任何内容。',
  everywhere: '用于所有项目',
  stillWritten: '指令文件里仍有这一条，改掉文件之前，每个会话仍会收到它。',
  kept: '它现在是你自己的笔记了。',
  decided: '已处理。',
  shared: (path) => `已写入 ${path}。`,
  confirmSharing: '尚未写入。加上 --yes 才会写入。',
  alreadyShared: (path) => `${path} 里已经有了。`,
}

export const PAGE_PHRASES: Record<Language, typeof en> = { en, zh }

/** The kinds of line, in the order of their sections. */
const LINE_SECTIONS = ['fresh', 'note', ...FACT_KINDS] as const

/** A page's lines by section, in order. Those that are new come first, unless they are not to be `setApart`. */
export const sectionsOf = <Line extends { kind: string; isNew: boolean }>(
  lines: Line[],
  setApart = true,
): [name: (typeof LINE_SECTIONS)[number], lines: Line[]][] =>
  LINE_SECTIONS.map((name) => [name, lines.filter(({ kind, isNew }) => (isNew && setApart ? 'fresh' : kind) === name)])

/** What sharing would do to a file, line by line. */
export const diffLines = ({
  before,
  added,
  after,
}: Record<'before' | 'added' | 'after', string[]>): { text: string; isAdded: boolean }[] =>
  [before, added, after].flatMap((lines) =>
    lines.map((line) => ({ text: `${lines === added ? '+' : ' '} ${line}`, isAdded: lines === added })),
  )
