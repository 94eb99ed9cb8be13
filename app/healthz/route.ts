import { respond } from '@/lib/http/route';
import { runtime } from '@/lib/server/runtime';

/** 503 when the database cannot be reached, so that a load balancer passes this instance by. */
export function GET(): Promise<Response> {
  return respond(() => runtime().store.read(() => ({ status: 'ok' })));
}
