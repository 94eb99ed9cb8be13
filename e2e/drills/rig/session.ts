import type { APIRequestContext } from '@playwright/test';
import type { Server } from './site';

/** Signs in with a first password, and gives the `Cookie` header. */
export async function cookieOf(server: Server, request: APIRequestContext, email: string) {
  await server.signIn(request, email);
  return (await request.storageState()).cookies.map(({ name, value }) => `${name}=${value}`).join('; ');
}
