import { acceptDrift, acceptDriftInput } from '@/lib/connector/drift/decide';
import { apiRoute } from '@/lib/http/route';

export const POST = apiRoute(acceptDriftInput, acceptDrift);
