import type { FactBatch } from './model.ts';
/** Resolves to the model's text. */
export type Ask = (request: {
    system: string;
    prompt: string;
}) => Promise<string>;
export interface Extracted {
    batches: number;
    facts: number;
    /** Facts that were malformed, or that their sources do not bear out. */
    rejected: number;
}
export interface FactSteps {
    nextFactBatch(): Promise<FactBatch | null>;
    returnFactBatch(batch: FactBatch): Promise<void>;
    saveFacts(batch: FactBatch, answer: string): Promise<Omit<Extracted, 'batches'>>;
}
/** Until nothing is ready or the day's tokens are spent. It throws at the first failure; what was saved stays. */
export declare function extractFacts(steps: FactSteps, ask: Ask): Promise<Extracted>;
