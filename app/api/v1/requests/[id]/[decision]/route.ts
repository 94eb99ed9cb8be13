import { fail } from '@/lib/evaluator/errors';
import { apiRoute } from '@/lib/http/route';
import { parseInput } from '@/lib/input';
import { decideRequest, decisionInput, DECISIONS } from '@/lib/requests/decide';
import { requestIdInput } from '@/lib/requests/list';

export const POST = apiRoute(
  decisionInput.omit({ id: true }),
  (caller, input, params: { id: string; decision: string }) => {
    const decision =
      DECISIONS.find((each) => each === params.decision) ??
      fail('NOT_FOUND', 'A request takes /approve, /deny or /cancel.');
    return decideRequest(caller, decision, { ...input, ...parseInput(requestIdInput, { id: params.id }) });
  },
);
