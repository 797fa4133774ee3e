import { execSync } from 'node:child_process'

/** The worker, the CLI and the panel are tested as they are built. */
export default function setup() {
  execSync('node scripts/build.js', { stdio: 'inherit' })
}
