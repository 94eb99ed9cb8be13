import { z } from 'zod';
import { read } from '@/lib/gate/gate';
import { parseInput } from '@/lib/http/input';
import { apiRoute } from '@/lib/http/route';
import { getRequest, requestIdInput } from '@/lib/requests/list';

export const GET = apiRoute(z.strictObject({}), (caller, _input, params: { id: string }) =>
  read(caller, (reader) => getRequest(reader, parseInput(requestIdInput, params))),
);
