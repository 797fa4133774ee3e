/** What to tell the user if this Node is too old; SQLite's binding would crash the process there. */
export function oldNodeAdvice(): string | undefined {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  if (major > 22 || (major === 22 && minor >= 12)) return undefined
  return `dsh-memory-band needs Node 22.12 or later, and this is ${process.version}. Get it from https://nodejs.org.`
}
