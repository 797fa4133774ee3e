// What a person is told of projects that resemble each other: in DSH's page, the panel, /memory and the command line.
import type { Language } from '../errors/message.ts'

/** What a folder has in common with another: its remote, its path, its first commit, or that it lies inside. */
export type Resemblance = 'remote' | 'path' | 'history' | 'inside'

/** Whether later folders that resemble it in this way may be joined unasked. */
export const mayJoinAlways = (why: Resemblance | undefined): boolean => why === 'remote'

interface Other<Label = string> {
  label: Label
  why: Resemblance
}

const REASONS: Record<Language, Record<Resemblance, string>> = {
  en: {
    remote: 'has the same remote as',
    path: 'is at the former path of',
    history: 'shares its history with',
    inside: 'lies inside',
  },
  zh: { remote: '远程仓库与其相同', path: '位于其原来的路径', history: '与其有共同的历史', inside: '位于其内部' },
}

const en = {
  offer: ({ label, why }: Other) => `This folder ${REASONS.en[why]} “${label}”, whose memory is kept apart.`,
  pausedWith: ({ label, why }: Other<string | null>) =>
    `This folder ${REASONS.en[why]} ${label === null ? 'a project' : `“${label}”`}, which is off the record.`,
  joined: ({ label }: Other) => `Joined: sessions here now have the memory of “${label}”.`,
  apart: 'This folder keeps its own memory.',
}

const zh: typeof en = {
  offer: ({ label, why }) => `此目录可能就是“${label}”（${REASONS.zh[why]}），两者的记忆目前是分开的。`,
  pausedWith: ({ label, why }) =>
    `${label === null ? '另一个项目' : `“${label}”`}已停止记录，而此目录${REASONS.zh[why]}。`,
  joined: ({ label }) => `已合并：这里的会话现在有“${label}”的记忆。`,
  apart: '此目录保留自己的记忆。',
}

export const PROJECT_PHRASES: Record<Language, typeof en> = { en, zh }

/** `joined` is null if the offer was declined. */
export const outcomeOfOffer = (joined: Parameters<typeof en.joined>[0] | null, language: Language): string =>
  joined ? PROJECT_PHRASES[language].joined(joined) : PROJECT_PHRASES[language].apart
