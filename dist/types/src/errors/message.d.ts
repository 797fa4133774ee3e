import { en } from './en.ts';
export declare const LANGUAGES: readonly ['en', 'zh'];
export type Language = (typeof LANGUAGES)[number];
export type MessageCode = keyof typeof en;
type Value = string | number | Message | Message[];
export interface Message {
    code: MessageCode;
    values?: Record<string, Value>;
}
type NamesIn<Template> = Template extends `${string}{${infer Name}}${infer Rest}` ? Name | NamesIn<Rest> : never;
type ValuesOf<Code extends MessageCode> = [NamesIn<(typeof en)[Code]>] extends [never] ? [] : [values: Record<NamesIn<(typeof en)[Code]>, Value>];
export declare const message: <Code extends MessageCode>(code: Code, ...[values]: ValuesOf<Code>) => Message;
/** What is wrong with one field of an input. */
export declare const ofField: (field: string, fault: Message) => Message;
export declare const isMessageCode: (text: string) => text is MessageCode;
/** `labelOf` gives a field the name that a form shows it by. */
export declare function say({ code, values }: Message, language?: Language, labelOf?: (field: string) => string): string;
export {};
