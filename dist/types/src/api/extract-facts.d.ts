import type { CallOutcome } from '../brief/inputs.ts';
import type { Extracted, Finished } from '../brief/results.ts';
import type { FactBatch } from '../model/fact.ts';
/** Resolves to the model's text. */
export type Ask = (request: {
    system: string;
    prompt: string;
}) => Promise<string>;
export interface FactSteps {
    nextFactBatch(): Promise<FactBatch | null>;
    finishFactBatch(id: string, outcome: CallOutcome): Promise<Finished>;
}
/** A provider's error. Unless its HTTP status says otherwise the batch is blamed, or one that is refused would block all others. */
export declare function failureOf(cause: string, status: unknown): NonNullable<CallOutcome['failure']>;
/** Until nothing is ready or the day's tokens are spent. It throws at the first failure; what was saved stays. */
export declare function extractFacts(steps: FactSteps, ask: Ask): Promise<Extracted>;
