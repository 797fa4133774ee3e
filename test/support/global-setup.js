import { execSync } from 'node:child_process'
import { installDsh } from './install.js'

/** Whatever the test files share is made here, before several of them run at once. */
export default function setup() {
  // The worker, the CLI and the panel are tested as they are built.
  execSync('node scripts/build.js', { stdio: 'inherit' })
  installDsh()
}
