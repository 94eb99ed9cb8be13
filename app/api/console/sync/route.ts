import { z } from 'zod';
import { syncStatus } from '@/lib/connector/status';
import { consoleRoute } from '@/lib/http/route';
import { runtime } from '@/lib/server/runtime';

export const GET = consoleRoute(z.strictObject({}), (caller) => syncStatus(caller, runtime().upstream));
