import { remediesQuestion } from '@/lib/access/remedies';
import { questionRoute } from '@/lib/http/questions';

export const GET = questionRoute(remediesQuestion);
