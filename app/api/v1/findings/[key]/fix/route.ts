import { fixFinding, fixInput } from '@/lib/findings/act';
import { findingKeyInput } from '@/lib/findings/view';
import { apiRoute } from '@/lib/http/route';
import { parseInput } from '@/lib/input';

export const POST = apiRoute(fixInput.omit({ key: true }), (caller, input, params: { key: string }) =>
  fixFinding(caller, { ...input, ...parseInput(findingKeyInput, params) }),
);
