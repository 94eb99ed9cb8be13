import { read } from '@/lib/gate/gate';
import { apiRoute } from '@/lib/http/route';
import { startInput, startReview } from '@/lib/reviews/start';
import { listReviews, reviewsInput } from '@/lib/reviews/summary';

export const GET = apiRoute(reviewsInput, (caller, input) => read(caller, (reader) => listReviews(reader, input)));
export const POST = apiRoute(startInput, startReview);
