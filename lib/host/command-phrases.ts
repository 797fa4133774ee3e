import type { Forgotten } from '../../src/api/results.ts'
import type { Language } from '../../src/errors/message.ts'
import { SLOTS } from '../../src/model/entry.ts'
import { noticeOfForgetting } from '../../src/wording/forgetting.ts'

const en = {
  usage: [
    '/memory: status and the address of the panel',
    '/memory brief: what the agent believes about this project, and how to keep, drop, accept or share a line',
    '/memory search QUERY',
    `/memory remember [--all] [--pin] [--slot ${SLOTS.join('|')}] TEXT`,
    '/memory forget REF…: shows what would go; add --yes to erase it',
    '/memory off, /memory on: stop or resume recording this session; add "workspace" for all of the workspace',
    '/memory join [NUMBER] [always], /memory apart: take or decline the memory of a project that this folder resembles',
  ].join('\n'),
  panel: (address: string) => `Panel: Memory in the sidebar, or ${address}`,
  noPanel: 'This profile has no web server. For the panel, run: dsh-memory-band serve',
  recording: {
    session: 'Off the record: nothing said here is stored, nor in forks and subagents. DSH still keeps its own log.',
    workspace: 'This whole workspace is off the record, until: /memory on workspace',
    config: 'Nothing is recorded, since autoCapture is off in the config.',
    on: 'This session is being recorded.',
  },
  toJoin: (command: string, mayAlways: boolean) =>
    `To share it: ${command}${mayAlways ? `, or for every clone of this remote: ${command} always` : ''}. If it is another project: /memory apart`,
  secondLook: (paths: string) =>
    `An earlier version joined these folders to another project by itself. Confirm or separate them under Data: ${paths}`,
  wouldErase: (count: number) => `${count} would be erased for good. The panel shows the text; DSH would log it here.`,
  alsoRepeats: (refs: string) => `These repeat it; add their refs to erase them too: ${refs}`,
  wouldReturn: (refs: string) =>
    `The latest of these older versions would be in force again, unless you add them: ${refs}`,
  confirm: (refs: string) => `To go ahead: /memory forget ${refs} --yes`,
  erased: ({ erased, scrubbed }: Forgotten) => `Erased ${erased}. ${noticeOfForgetting(!scrubbed)}`,
}

const zh: typeof en = {
  usage: [
    '/memory：查看状态和面板地址',
    '/memory brief：查看智能体对本项目的了解，并可保留、停用、接受或共享某一条',
    '/memory search 关键词',
    `/memory remember [--all] [--pin] [--slot ${SLOTS.join('|')}] 内容`,
    '/memory forget 编号…：预览将被删除的内容；加 --yes 才会删除',
    '/memory off、/memory on：停止或恢复记录本会话；加 workspace 则针对整个工作区',
    '/memory join [序号] [always]、/memory apart：合并或不合并与此目录相似的项目的记忆',
  ].join('\n'),
  panel: (address) => `面板：侧边栏的“记忆”，或 ${address}`,
  noPanel: '当前配置没有 Web 服务。要打开面板，请运行：dsh-memory-band serve',
  recording: {
    session: '已停止记录：本会话及其分支和子代理中的内容都不会保存。DSH 自己的日志不受影响。',
    workspace: '整个工作区已停止记录。恢复请输入：/memory on workspace',
    config: '配置中关闭了 autoCapture，因此不会记录任何内容。',
    on: '本会话正在记录。',
  },
  toJoin: (command, mayAlways) =>
    `合并请输入：${command}${mayAlways ? `；以后这个远程仓库的克隆都合并：${command} always` : ''}。如果是另一个项目：/memory apart`,
  secondLook: (paths) => `旧版本曾自动把这些目录并入别的项目，请在“数据”页确认或分开：${paths}`,
  wouldErase: (count) => `将永久删除 ${count} 条。原文请在面板中查看；显示在这里会被 DSH 记入日志。`,
  alsoRepeats: (refs) => `以下条目重复了这些内容，加上它们的编号可一并删除：${refs}`,
  wouldReturn: (refs) => `以下旧版本中最新的一条会重新生效，加上它们的编号可一并删除：${refs}`,
  confirm: (refs) => `确认请输入：/memory forget ${refs} --yes`,
  erased: ({ erased, scrubbed }) => `已删除 ${erased} 条。${noticeOfForgetting(!scrubbed, 'zh')}`,
}

export type CommandPhrases = typeof en

export const COMMAND_PHRASES: Record<Language, CommandPhrases> = { en, zh }
