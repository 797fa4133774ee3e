# For awesome-dsh-plugin, as data/plugins/<owner>__dsh-memory-band.yml. Replace <owner> once the repository has one.
url: https://github.com/<owner>/dsh-memory-band
name: <owner>/dsh-memory-band
category: memory
description:
  en: 'Local long-term memory: keeps conversations word for word in SQLite, injects the lines that match a question, and has a panel to inspect, correct and erase them.'
  zh: '本地长期记忆：把对话逐字存入 SQLite，注入与提问相关的几句，并提供查看、更正和删除的面板。'
icon: https://raw.githubusercontent.com/<owner>/dsh-memory-band/main/assets/icon.png
