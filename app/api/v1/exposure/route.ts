import { exposureQuestion } from '@/lib/access/exposure';
import { questionRoute } from '@/lib/http/questions';

export const GET = questionRoute(exposureQuestion);
