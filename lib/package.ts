import { createRequire } from 'node:module'

const require = createRequire(import.meta.url)

export const NAME = 'dsh-memory-band'
export const VERSION: string = require(`${NAME}/package.json`).version
export const BASE_PATH = `/${NAME}`

/** The path of a built file, the same from the source and from the bundles. */
export const builtFile = (name: string): string => require.resolve(`#dist/${name}`)
