import { z } from 'zod';
import { findingKeyInput, getFinding } from '@/lib/findings/view';
import { read } from '@/lib/gate/gate';
import { apiRoute } from '@/lib/http/route';
import { parseInput } from '@/lib/input';

export const GET = apiRoute(z.strictObject({}), (caller, _, params: { key: string }) =>
  read(caller, (reader) => getFinding(reader, parseInput(findingKeyInput, params))),
);
