import { setTimeout } from 'node:timers/promises';
import { waitingReply } from '@/lib/gate/reply';
import { upstreamSettings } from '@/lib/connector/settings';
import { read, type Caller, type GateWritten, type Reader } from '@/lib/gate/gate';
import { jsonResponse } from '@/lib/http/replies';

/** Well within the minute after which the SDKs give up on a call. */
const WAIT_MS = 20_000;
const POLL_MS = 100;

async function landsSoon({ store }: Caller, intentId: string): Promise<boolean> {
  if (!upstreamSettings(process.env)?.write) return false;
  for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; await setTimeout(POLL_MS)) {
    const left = await store.db.intentPart.groupBy({
      by: ['status', 'attempts'],
      where: { intentId, status: { not: 'done' } },
    });
    if (left.length === 0) return true;
    if (left.some(({ status, attempts }) => status !== 'waiting' || attempts > 0)) return false;
  }
  return false;
}

/**
 * The reply to a write that was left for upstream. Clients take any 2xx for done, so one is given only once it is, with
 * things as they then are. Otherwise it is an error that no SDK retries, and the change goes on waiting.
 */
export async function replyIfWaiting(
  caller: Caller,
  { waiting }: GateWritten<unknown>,
  present: (reader: Reader) => object | Promise<object>,
): Promise<Response | undefined> {
  if (!waiting) return undefined;
  if (await landsSoon(caller, waiting.id)) return jsonResponse(await read(caller, present));
  const message = `This is not in force: Grantline mirrors a connected metastore, which does not have it yet. It is saved in Grantline's outbox as change ${waiting.id}.`;
  const error = { error_code: 'WAITING_FOR_UPSTREAM', message, details: [] };
  return jsonResponse({ ...error, waiting: await waitingReply(caller, waiting) }, 409);
}
