import { questionRoute } from '@/lib/http/questions';
import { lineageQuestion } from '@/lib/lineage/lineage';

export const GET = questionRoute(lineageQuestion);
