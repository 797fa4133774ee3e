export type Effect = 
/** First lets the index take in the latest writes. */
'read'
/** Is followed by the work that a write leaves. */
 | 'write'
/** Neither: it has a deadline to keep, or does not read the index. */
 | 'none';
export interface Operation<Method> {
    effect: Effect;
    /** Carries the type only. */
    method?: Method;
}
