/** What to tell the user if this Node is too old. SQLite's binding needs Node-API 10, and crashes the process without. */
export function oldNodeAdvice(): string | undefined {
  if (Number(process.versions.napi) >= 10) return undefined
  return `dsh-memory-band needs Node 22.14 or later, and this is ${process.version}. Get it from https://nodejs.org.`
}
