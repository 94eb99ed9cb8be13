import { checkQuestion } from '@/lib/access/check';
import { questionRoute } from '@/lib/http/questions';

export const GET = questionRoute(checkQuestion);
