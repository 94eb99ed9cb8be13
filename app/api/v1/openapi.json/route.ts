import { z } from 'zod';
import { openApiDocument } from '@/lib/http/openapi';
import { apiRoute } from '@/lib/http/route';
import { ROUTES } from './routes';

export const GET = apiRoute(z.strictObject({}), () => openApiDocument(ROUTES));
