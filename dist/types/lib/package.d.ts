export declare const NAME = "dsh-memory-band";
export declare const VERSION: string;
export declare const BASE_PATH = "/dsh-memory-band";
/** The path of a built file, the same from the source and from the bundles. */
export declare const builtFile: (name: string) => string;
