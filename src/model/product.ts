export const NAME = 'dsh-memory-band'

/** Of the panel and the routes. */
export const BASE_PATH = `/${NAME}`
