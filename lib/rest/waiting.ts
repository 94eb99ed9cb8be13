import { waitingReply } from '@/lib/connector/push/reply';
import { read, type Caller, type GateWritten, type Reader } from '@/lib/gate/gate';
import { jsonResponse } from '@/lib/http/failure';

/** A reply made from the plan would show what upstream does not hold yet. So it is 202, with things as they are. */
export async function acceptedIfWaiting(
  caller: Caller,
  { waiting }: GateWritten<unknown>,
  present: (reader: Reader) => object | Promise<object>,
): Promise<Response | undefined> {
  if (!waiting) return undefined;
  return jsonResponse({ ...(await read(caller, present)), waiting: await waitingReply(caller, waiting) }, 202);
}
