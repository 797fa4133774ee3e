/** Every size limit. Lengths of text are in UTF-16 units. `docs/privacy.md` lists them for users. */
export declare const LIMITS: {
    /** A longer captured message is kept up to here, and marked. */
    readonly messageChars: 1000000;
    readonly noteChars: 20000;
    /** Of one tool call or result, the start and the end that add up to this much are searchable. */
    readonly indexedToolChars: 16000;
    readonly queryChars: 10000;
    readonly pageSize: 200;
    readonly readChars: 100000;
    readonly idsPerRequest: 1000;
    readonly requestBytes: number;
    readonly importBytes: number;
    /** A memory card is one JSON value, so it is read whole. */
    readonly cardBytes: number;
    readonly receipts: 2000;
};
/** A message is masked a little past its limit, so that the cut cannot leave half a secret unrecognised. */
export declare const MASKED_CHARS: number;
