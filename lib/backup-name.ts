import { DateTime } from 'luxon'
import type { ExportFormat } from '../src/api/inputs.ts'

export const backupName = (format: ExportFormat): string =>
  `memory-${DateTime.now().toFormat('yyyy-MM-dd-HHmmss', { locale: 'en-US' })}.${format === 'backup' ? 'backup.gz' : 'jsonl'}`
