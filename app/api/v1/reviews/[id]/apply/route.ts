import { apiRoute } from '@/lib/http/route';
import { parseInput } from '@/lib/input';
import { applyInput, applyRevokes } from '@/lib/reviews/apply';
import { reviewIdInput } from '@/lib/reviews/review';

export const POST = apiRoute(applyInput.omit({ id: true }), (caller, input, params: { id: string }) =>
  applyRevokes(caller, { ...input, ...parseInput(reviewIdInput, params) }),
);
