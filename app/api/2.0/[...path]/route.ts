import { restRoute } from '@/lib/rest/route';

export { restRoute as DELETE, restRoute as GET, restRoute as PATCH, restRoute as POST, restRoute as PUT };
