import { requestPolicy } from '@/lib/commands/details';
import { runCommand } from '@/lib/commands/run';
import { read, write } from '@/lib/gate/gate';
import { apiRoute } from '@/lib/http/route';
import { describePolicy, NO_POLICY, policyInput } from '@/lib/requests/policy';

export const GET = apiRoute(policyInput, (caller, input) => read(caller, (reader) => describePolicy(reader, input)));

export const PUT = apiRoute(
  policyInput.extend(requestPolicy.partial().shape),
  async (caller, { kind, name, ...policy }) => {
    const object = { kind, name };
    await write(caller, (draft) =>
      runCommand(draft, { type: 'setPolicy', object, policy: { ...NO_POLICY, ...policy } }),
    );
    return read(caller, (reader) => describePolicy(reader, object));
  },
);
