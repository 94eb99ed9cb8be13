import { effectiveAccessQuestion } from '@/lib/access/effective';
import { questionRoute } from '@/lib/http/questions';

export const GET = questionRoute(effectiveAccessQuestion);
