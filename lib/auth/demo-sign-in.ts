import { fail } from '@/lib/evaluator/errors';
import { requirePrincipal } from '@/lib/evaluator/names';
import type { Auth, Visit } from './auth';
import { newSecret } from './secrets';
import type { Cookie } from './sessions';
import { signIn } from './sign-in';

export interface Persona {
  email: string;
  title: string;
  description: string;
}

/** Only `serve --demo` makes one, so no other server has anything that a persona could sign in with. */
export interface Demo {
  personas: readonly Persona[];
  /** Random, and never leaves the process. */
  password: string;
}

export async function admitPersonas({ store, sessions }: Auth, personas: readonly Persona[]): Promise<Demo> {
  const password = newSecret();
  const savePassword = await sessions.preparePassword(password);
  const ids = await store.read((state) => personas.map(({ email }) => requirePrincipal(state, email).id));
  await store.transaction(async (tx) => {
    for (const id of ids) await savePassword(tx, id);
  });
  return { personas, password };
}

export function signInAsPersona(visit: Visit, demo: Demo | null, email: string): Promise<Cookie[]> {
  if (!demo?.personas.some((persona) => persona.email === email)) fail('UNAUTHENTICATED', 'There is no such persona.');
  return signIn(visit, { email, password: demo.password });
}
