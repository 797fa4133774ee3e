import { createRequire } from 'node:module'
import { NAME } from '../src/model/product.ts'

const require = createRequire(import.meta.url)

export const VERSION: string = require(`${NAME}/package.json`).version

/** The path of a built file, the same from the source and from the bundles. */
export const builtFile = (name: string): string => require.resolve(`#dist/${name}`)
