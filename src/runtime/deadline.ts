export const LATE = Symbol('late')

/** Resolves with `LATE` once the time is up. The work itself goes on, and its failure is then dropped. */
export async function within<Result>(milliseconds: number, work: Promise<Result>): Promise<Result | typeof LATE> {
  let timer: NodeJS.Timeout | undefined
  try {
    return await Promise.race([
      work,
      new Promise<typeof LATE>((resolve) => (timer = setTimeout(resolve, milliseconds, LATE))),
    ])
  } finally {
    clearTimeout(timer)
  }
}
