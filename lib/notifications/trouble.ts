import { fail, isGrantlineError } from '@/lib/evaluator/errors';

const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'refused the connection',
  ECONNRESET: 'closed the connection',
  EAUTH: 'refused the user name or password',
  EDNS: 'was not found',
  EENVELOPE: 'refused the sender or the recipient',
  EMESSAGE: 'refused the message',
  ETLS: 'could not start TLS',
};

/** Fails in our own words and codes alone. A library's or a peer's may quote the address, a password or the message. */
export async function withinTime(
  peer: string,
  timeoutMs: number,
  send: (signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    await send(signal);
  } catch (error) {
    if (isGrantlineError(error)) throw error;
    if (signal.aborted) fail('UNAVAILABLE', `${peer} did not answer in time.`);
    const { code = 'no code', responseCode } = error as { code?: string; responseCode?: number };
    fail('UNAVAILABLE', `${peer} ${CAUSES[code] ?? 'could not be reached'} (${responseCode ?? code}).`);
  }
}
