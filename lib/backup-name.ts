import { DateTime } from 'luxon'

export const backupName = (format: 'backup' | 'jsonl'): string =>
  `memory-${DateTime.now().toFormat('yyyy-MM-dd-HHmmss', { locale: 'en-US' })}.${format === 'backup' ? 'backup.gz' : 'jsonl'}`
