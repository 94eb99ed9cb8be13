/** The first nine are in rank order: where several apply, the earliest is reported. */
export const ERROR_CODES = [
  'SYNTAX',
  'NOT_FOUND',
  'PERMISSION_DENIED',
  'PRINCIPAL_NOT_FOUND',
  'NOT_APPLICABLE',
  'ALREADY_EXISTS',
  'NOT_EMPTY',
  'IN_USE',
  'INVALID',
  'CONFLICT',
  'UNAUTHENTICATED',
  'RATE_LIMITED',
  'UNAVAILABLE',
] as const;
export type ErrorCode = (typeof ERROR_CODES)[number];

/** Where in a script or file an error lies, counted from 1. */
export interface Position {
  line: number;
  column?: number;
}

/** A refusal whose message is safe and meant for the caller to read. */
export class GrantlineError extends Error {
  override readonly name = 'GrantlineError';
  /** The kind of object that the caller named, for a door whose codes differ by kind. */
  kind?: string;

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly position?: Position,
  ) {
    super(message);
  }
}

/** By name, since Next loads a module several times and `instanceof` fails between the copies. */
export function isGrantlineError(error: unknown): error is GrantlineError {
  return error instanceof Error && error.name === 'GrantlineError';
}

export function fail(code: ErrorCode, message: string): never {
  throw new GrantlineError(code, message);
}

export function failAbout(kind: string, code: ErrorCode, message: string): never {
  throw Object.assign(new GrantlineError(code, message), { kind });
}
