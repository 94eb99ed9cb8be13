import { driftImpactQuestion } from '@/lib/connector/drift/list';
import { questionRoute } from '@/lib/http/questions';

export const GET = questionRoute(driftImpactQuestion);
