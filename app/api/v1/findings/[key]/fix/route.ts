import { fixFinding, fixInput } from '@/lib/findings/act';
import { findingKeyInput } from '@/lib/findings/view';
import { parseInput } from '@/lib/http/input';
import { apiRoute } from '@/lib/http/route';

export const POST = apiRoute(fixInput.omit({ key: true }), (caller, input, params: { key: string }) =>
  fixFinding(caller, { ...input, ...parseInput(findingKeyInput, params) }),
);
