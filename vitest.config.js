import { defineConfig } from 'vitest/config'

/** They replace a module of Node's, and so each needs its own copy of the core. */
const MOCKING = ['test/src/acts/scrub.test.js', 'test/src/transfer/backup.test.js', 'test/lib/waking.test.js']

const common = {
  testTimeout: 180_000,
  hookTimeout: 300_000,
  expect: { poll: { timeout: 30_000 } },
  unstubEnvs: true,
  // Many tests wait for another process, so two cores have room for three files at once.
  maxWorkers: 3,
}

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.js',
    projects: [
      { test: { ...common, name: 'shared', include: ['test/**/*.test.js'], exclude: MOCKING, isolate: false } },
      { test: { ...common, name: 'isolated', include: MOCKING } },
    ],
  },
})
