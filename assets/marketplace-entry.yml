# For awesome-dsh-plugin, as data/plugins/<owner>__dsh-memory-band.yml. Replace <owner> once the repository has one.
url: https://github.com/<owner>/dsh-memory-band
name: <owner>/dsh-memory-band
category: memory
description:
  en: "Long-term memory: keeps conversations in local SQLite, tells each session its project's rules and decisions, and has a panel to see, correct and erase them."
  zh: '长期记忆：把对话存入本地 SQLite，在每个会话开头告知项目的规则和决定，并提供查看、更正和删除的面板。'
icon: https://raw.githubusercontent.com/<owner>/dsh-memory-band/main/assets/icon.png
