import { whoCanQuestion } from '@/lib/access/who-can';
import { questionRoute } from '@/lib/http/questions';

export const GET = questionRoute(whoCanQuestion);
