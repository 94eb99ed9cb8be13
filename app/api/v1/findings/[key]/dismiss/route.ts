import { dismissFinding, dismissInput } from '@/lib/findings/act';
import { findingKeyInput } from '@/lib/findings/view';
import { apiRoute } from '@/lib/http/route';
import { parseInput } from '@/lib/input';

export const POST = apiRoute(dismissInput.omit({ key: true }), (caller, input, params: { key: string }) =>
  dismissFinding(caller, { ...input, ...parseInput(findingKeyInput, params) }),
);
