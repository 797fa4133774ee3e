export const HOUR_MS = 3_600_000

export const DAY_MS = 86_400_000

/** Epoch milliseconds, from inclusive and to exclusive. */
export interface Period {
  from: number
  to: number
}

export const ALL_TIME: Period = { from: 0, to: Number.MAX_SAFE_INTEGER }

/** Oldest first, and of two at one time the one that was stored first. */
export const byTime = (a: { time: number; key: number }, b: typeof a): number => a.time - b.time || a.key - b.key

/** The moment and zone from which dates and ages are read. */
export interface Clock {
  now: number
  timeZone: string
}

let known: { offset: number; zone: string } | undefined

/** Asking takes a tenth of a millisecond, so it is only asked again once the clock's offset has changed. */
export function machineZone(): string {
  const offset = new Date().getTimezoneOffset()
  if (known?.offset !== offset) {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions()
    // An empty TZ means UTC, but is given a name that Intl itself refuses.
    known = { offset, zone: timeZone === 'Etc/Unknown' ? 'UTC' : timeZone }
  }
  return known.zone
}

/** The time of a change made here, which counts as later than what it replaces, whatever the clocks say. */
export const nowOrAfter = (...former: number[]): number => Math.max(Date.now(), ...former.map((time) => time + 1))

/** A message that is stored within a minute of its time was captured as it was said. */
export const isLive = (time: number, storedAt: number): boolean => Math.abs(storedAt - time) < 60_000

/** These two are of a day as `YYYY-MM-DD`, in the machine's zone. */
export const startOfDay = (day: string): number => new Date(`${day}T00:00`).getTime()

export const endOfDay = (day: string): number => new Date(`${day}T24:00`).getTime()
