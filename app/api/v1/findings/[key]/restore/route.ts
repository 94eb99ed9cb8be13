import { z } from 'zod';
import { restoreFinding } from '@/lib/findings/act';
import { findingKeyInput } from '@/lib/findings/view';
import { apiRoute } from '@/lib/http/route';
import { parseInput } from '@/lib/input';

export const POST = apiRoute(z.strictObject({}), (caller, _, params: { key: string }) =>
  restoreFinding(caller, parseInput(findingKeyInput, params)),
);
