/** What to tell the user if this Node is too old. SQLite's binding needs Node-API 10, and crashes the process without. */
export declare function oldNodeAdvice(): string | undefined;
