import { handOverQuestion } from '@/lib/connector/push/hand-over';
import { questionRoute } from '@/lib/http/questions';

export const GET = questionRoute(handOverQuestion);
