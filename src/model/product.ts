export const NAME = 'dsh-memory-band'

/** Of the panel and the routes. */
export const BASE_PATH = `/${NAME}`

export const TOOL_NAME = 'memory_band'

/** The instruction file that lines are shared to. */
export const SHARED_FILE = 'AGENTS.md'

/** Of the one request whose body is a file. */
export const UPLOAD_TYPE = 'application/octet-stream'
