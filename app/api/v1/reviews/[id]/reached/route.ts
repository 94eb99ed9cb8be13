import { questionRoute } from '@/lib/http/questions';
import { reviewReachedQuestion } from '@/lib/reviews/evidence';

export const GET = questionRoute(reviewReachedQuestion);
