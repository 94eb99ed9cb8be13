import { isGrantlineError, type ErrorCode, type Position } from './evaluator/errors';
import { exchanges } from './exchange';
import { log } from './log';

/** What a caller is told of an error. `INTERNAL` is a bug, whose cause goes to the server's log alone. */
export interface Failure {
  code: ErrorCode | 'INTERNAL';
  message: string;
  position?: Position;
}

export function failureOf(error: unknown): Failure {
  if (!isGrantlineError(error)) {
    log.error({ err: error }, 'An unexpected error');
    const requestId = exchanges.getStore()?.requestId;
    const where = requestId ? `, under the request ${requestId}` : '';
    return { code: 'INTERNAL', message: `Something went wrong in Grantline. The server's log has the cause${where}.` };
  }
  const { code, message, position, cause } = error;
  if (cause) log.error({ err: cause }, message);
  return { code, message, ...(position && { position }) };
}
