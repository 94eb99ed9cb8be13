import { dismissFinding, dismissInput } from '@/lib/findings/act';
import { findingKeyInput } from '@/lib/findings/view';
import { parseInput } from '@/lib/http/input';
import { apiRoute } from '@/lib/http/route';

export const POST = apiRoute(dismissInput.omit({ key: true }), (caller, input, params: { key: string }) =>
  dismissFinding(caller, { ...input, ...parseInput(findingKeyInput, params) }),
);
