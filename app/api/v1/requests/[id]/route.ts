import { z } from 'zod';
import { read } from '@/lib/gate/gate';
import { apiRoute } from '@/lib/http/route';
import { parseInput } from '@/lib/input';
import { getRequest, requestIdInput } from '@/lib/requests/list';

export const GET = apiRoute(z.strictObject({}), (caller, _input, params: { id: string }) =>
  read(caller, (reader) => getRequest(reader, parseInput(requestIdInput, params))),
);
