import { scimRoute } from '@/lib/scim/route';

export { scimRoute as DELETE, scimRoute as GET, scimRoute as PATCH, scimRoute as POST, scimRoute as PUT };
