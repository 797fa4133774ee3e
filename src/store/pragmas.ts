/** For every connection that writes to a store: deleted text is overwritten, and a sync reaches the disk on macOS too. */
export const WRITER_PRAGMAS = 'pragma secure_delete = on; pragma fullfsync = on'
