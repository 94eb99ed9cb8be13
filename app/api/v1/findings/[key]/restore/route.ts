import { z } from 'zod';
import { restoreFinding } from '@/lib/findings/act';
import { findingKeyInput } from '@/lib/findings/view';
import { parseInput } from '@/lib/http/input';
import { apiRoute } from '@/lib/http/route';

export const POST = apiRoute(z.strictObject({}), (caller, _, params: { key: string }) =>
  restoreFinding(caller, parseInput(findingKeyInput, params)),
);
