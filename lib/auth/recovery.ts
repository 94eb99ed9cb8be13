import type { Draft } from '@/lib/commands/draft';
import { addPrincipal } from '@/lib/commands/principals';
import { fail } from '@/lib/evaluator/errors';
import type { Principal } from '@/lib/evaluator/facts';
import { lookUpPrincipal } from '@/lib/evaluator/names';
import { recordEvent } from '@/lib/store/security-events';
import type { Store } from '@/lib/store/store';
import { newLink, type IssuedLink } from './links';
import { saveConfirmation } from './oidc/addresses';

export interface Recovery {
  email: string;
  /** What had to be changed, in words. */
  steps: string[];
  /** Null while passwords are off. */
  link: IssuedLink | null;
}

/** By the operator's power alone, since there may be no admin left in whose name to act. */
function makeAdmin(draft: Draft, email: string): { user: Principal; steps: string[] } {
  if (draft.before.revision === 0) fail('INVALID', "This installation is not set up yet. Run 'grantline serve'.");
  const found = lookUpPrincipal(draft.state, email);
  if (found && found.kind !== 'USER') fail('INVALID', `'${found.name}' is not a user, and only users sign in.`);
  const user = found ?? addPrincipal(draft, 'USER', email);
  const steps = [!found && 'created', !user.active && 'activated', !user.accountAdmin && 'made an account admin'];
  // A mirror must not claim an active user that its upstream lacks.
  const localOnly = user.localOnly || (draft.state.upstream !== null && !found?.active);
  return {
    user: draft.edit('principal', user, { active: true, accountAdmin: true, localOnly }),
    steps: steps.filter((step) => step !== false),
  };
}

/** Whatever keeps them out, leaves this user an active account admin who can sign in by either way that is on. */
export async function recoverAdmin(store: Store, email: string, { passwordsOff = false } = {}): Promise<Recovery> {
  const { save, ...link } = newLink('reset', store.now());
  const { result } = await store.write(
    { principalId: null, door: 'cli', reason: "Recovered by the operator, with 'grantline recover'" },
    (draft) => makeAdmin(draft, email),
    {
      pastMirrorRule: 'recovery',
      async alongside(tx, { result: { user, steps } }) {
        await saveConfirmation(tx, user);
        if (!passwordsOff) await save(tx, { principalId: user.id, issuerId: null });
        const detail = [user.name, ...steps, ...(passwordsOff ? [] : ['reset link made'])].join(', ');
        await recordEvent(tx, { kind: 'admin recovered', at: store.now(), door: 'cli', detail });
      },
    },
  );
  return { email: result.user.name, steps: result.steps, link: passwordsOff ? null : link };
}
