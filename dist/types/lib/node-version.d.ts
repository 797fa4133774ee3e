/** What to tell the user if this Node is too old; SQLite's binding would crash the process there. */
export declare function oldNodeAdvice(): string | undefined;
