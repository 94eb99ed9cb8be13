import { driftQuestion } from '@/lib/connector/drift/list';
import { questionRoute } from '@/lib/http/questions';

export const GET = questionRoute(driftQuestion);
