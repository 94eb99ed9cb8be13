import { apiRoute } from '@/lib/http/route';
import { parseInput } from '@/lib/input';
import { closeReview } from '@/lib/reviews/decide';
import { reviewIdInput } from '@/lib/reviews/review';

export const POST = apiRoute(reviewIdInput.omit({ id: true }), (caller, input, params: { id: string }) =>
  closeReview(caller, { ...input, ...parseInput(reviewIdInput, params) }),
);
