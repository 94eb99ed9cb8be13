import { z } from 'zod';
import { consoleRoute } from '@/lib/http/route';
import { describeOutlets } from '@/lib/notifications/webhooks';
import { runtime } from '@/lib/server/runtime';

export const GET = consoleRoute(z.strictObject({}), (caller) => describeOutlets(caller, runtime().outlets));
