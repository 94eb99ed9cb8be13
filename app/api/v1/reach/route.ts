import { reachQuestion } from '@/lib/access/reach';
import { questionRoute } from '@/lib/http/questions';

export const GET = questionRoute(reachQuestion);
