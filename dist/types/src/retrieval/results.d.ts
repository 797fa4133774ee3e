import type { EntryView, Highlighted } from '../archive/results.ts';
import type { Act } from '../model/act.ts';
import type { Why } from '../model/block.ts';
export interface Quote {
    ref: string;
    text: string;
    /** For a person, what keeps it from the model. */
    mark?: Act['mark'];
    /** The newest statement that seems to correct it. */
    later?: {
        ref: string;
        time: number;
        text: string;
    };
}
export interface SearchHit extends EntryView, Pick<Quote, 'later'> {
    /** The sentences that matched. */
    excerpt: string;
    highlighted: Highlighted;
    why: Why;
    /** A model's statements of it that match, and still hold. */
    facts: string[];
}
