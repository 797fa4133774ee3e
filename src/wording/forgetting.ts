import type { Language } from '../errors/message.ts'

const NOTICES = {
  en: {
    delayed:
      'Another process or a lack of disk space is delaying the scrub of the files, which goes on in the background. Nothing recalls the text meanwhile. ',
    beyondReach:
      "DSH's own session log and any earlier backup still hold this text; delete those yourself if it must be gone everywhere.",
  },
  zh: {
    delayed: '文件被占用或磁盘空间不足，擦除会稍后完成。',
    beyondReach: 'DSH 自己的会话日志和之前的备份里仍有副本。',
  },
}

/** What a forgetting has not reached. */
export function noticeOfForgetting(isScrubDelayed: boolean, language: Language = 'en'): string {
  const { delayed, beyondReach } = NOTICES[language]
  return isScrubDelayed ? delayed + beyondReach : beyondReach
}
