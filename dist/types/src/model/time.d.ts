export declare const HOUR_MS = 3600000;
export declare const DAY_MS = 86400000;
/** Epoch milliseconds, from inclusive and to exclusive. */
export interface Period {
    from: number;
    to: number;
}
export declare const ALL_TIME: Period;
/** Oldest first, and of two at one time the one that was stored first. */
export declare const byTime: (a: {
    time: number;
    key: number;
}, b: typeof a) => number;
/** The moment and zone from which dates and ages are read. */
export interface Clock {
    now: number;
    timeZone: string;
}
/** Asking takes a tenth of a millisecond, so it is only asked again once the clock's offset has changed. */
export declare function machineZone(): string;
/** The time of a change made here, which counts as later than what it replaces, whatever the clocks say. */
export declare const nowOrAfter: (...former: number[]) => number;
/** A message that is stored within a minute of its time was captured as it was said. */
export declare const isLive: (time: number, storedAt: number) => boolean;
/** These two are of a day as `YYYY-MM-DD`, in the machine's zone. */
export declare const startOfDay: (day: string) => number;
export declare const endOfDay: (day: string) => number;
