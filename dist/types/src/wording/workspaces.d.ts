import type { Language } from '../errors/message.ts';
/** What a folder has in common with another: its remote, its path, its first commit, or that it lies inside. */
export type Resemblance = 'remote' | 'path' | 'history' | 'inside';
/** Whether later folders that resemble it in this way may be joined unasked. */
export declare const mayJoinAlways: (why: Resemblance | undefined) => boolean;
interface Other<Label = string> {
    label: Label;
    why: Resemblance;
}
declare const en: {
    offer: ({ label, why }: Other) => string;
    pausedWith: ({ label, why }: Other<string | null>) => string;
    joined: ({ label }: Other) => string;
    apart: string;
};
export declare const PROJECT_PHRASES: Record<Language, typeof en>;
/** `joined` is null if the offer was declined. */
export declare const outcomeOfOffer: (joined: Parameters<typeof en.joined>[0] | null, language: Language) => string;
export {};
