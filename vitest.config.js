import { resolve } from 'node:path'
import { defineConfig } from 'vitest/config'

/** Each has its own browser, or replaces a module of Node's. The others share one copy of the core in each worker. */
const ISOLATED = ['test/browser/*.test.js', 'test/src/acts/scrub.test.js', 'test/lib/waking.test.js']

const common = {
  testTimeout: 180_000,
  hookTimeout: 300_000,
  expect: { poll: { timeout: 30_000 } },
  unstubEnvs: true,
  // Hundreds of processes are started, and most of a start is compiling.
  env: { NODE_COMPILE_CACHE: resolve('.cache/compiled') },
  // Many tests wait for another process, so two cores have room for three files at once.
  maxWorkers: 3,
}

/** Node runs the source itself, which is faster than through Vite, but lets no module be replaced. */
const native = {
  server: { deps: { external: [/\.ts$/] } },
  execArgv: ['--experimental-strip-types', '--disable-warning=ExperimentalWarning'],
}

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.js',
    projects: [
      {
        test: {
          ...common,
          ...native,
          name: 'shared',
          include: ['test/**/*.test.js'],
          exclude: ISOLATED,
          isolate: false,
        },
      },
      { test: { ...common, name: 'isolated', include: ISOLATED } },
    ],
  },
})
