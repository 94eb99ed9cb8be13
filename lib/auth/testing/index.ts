import { runCommand } from '@/lib/commands/run';
import type { Command } from '@/lib/commands/schema';
import { write, type Caller } from '@/lib/gate/gate';
import { operatorOf } from '@/lib/server/operator';
import { openTestStore } from '@/lib/store/testing';
import type { Visit } from '../auth';
import { GuessLimiter } from '../guess-limiter';
import { acceptInvitation, invite } from '../invitations';
import type { IssuedLink } from '../links';
import { newSecret } from '../secrets';
import { createSessions, type Cookie } from '../sessions';
import { setUpIfNew } from '../set-up';

export const ADMIN = 'admin@example.com';
export const ANN = 'ann@example.com';
export const PASSWORD = 'correct horse battery';

export const tokenIn = ({ path }: IssuedLink) => path.split('token=')[1];

/** An installation that is not set up, with a clock that the test can move. */
export async function newInstallation() {
  const clock = { now: Date.now() };
  const { store, reopen } = await openTestStore({ clock: () => clock.now });
  const secret = newSecret();
  const sessions = createSessions(store, { url: 'http://127.0.0.1', secret });
  const auth = { store, sessions, limiter: new GuessLimiter(store, secret) };
  const visit = (cookies: Cookie[] = []): Visit => ({
    auth,
    address: '127.0.0.1',
    headers: new Headers({
      cookie: cookies.map(({ name, value }) => `${name}=${encodeURIComponent(value)}`).join('; '),
    }),
  });
  const idBehind = (cookies: Cookie[]) => sessions.principalIdOf(visit(cookies).headers);
  return { store, reopen, secret, auth, clock, visit, idBehind };
}

/** Set up, with `ADMIN` and the plain user `ANN`, neither of whom has a password. */
export async function installation() {
  const made = await newInstallation();
  await setUpIfNew(made.store, ADMIN);
  const operator = await operatorOf(made.store);
  const run = (command: Command) => write(operator, (draft) => runCommand(draft, command));
  await run({ type: 'createPrincipal', kind: 'USER', name: ANN });
  const as = async (name: string): Promise<Caller> => ({ ...(await operatorOf(made.store, name)), door: 'console' });
  const accept = (link: IssuedLink, password = PASSWORD) =>
    acceptInvitation(made.visit(), { token: tokenIn(link), password });
  const join = async (email: string) => accept(await invite(operator, email));
  return { ...made, operator, run, as, accept, join };
}
