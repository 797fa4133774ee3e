import type { ErrorCode } from '../../src/errors.ts';
import type { Operations } from '../../src/operations.ts';
export interface Request {
    id: number;
    operation: keyof Operations;
    args: unknown[];
}
export type Reply = {
    id: number;
} & ({
    result: unknown;
} | {
    error: {
        code: ErrorCode;
        message: string;
    };
});
