import { actOnOutbox, OUTBOX_ACTIONS, outboxActionInput } from '@/lib/connector/push/act';
import { fail } from '@/lib/evaluator/errors';
import { apiRoute } from '@/lib/http/route';
import { parseInput } from '@/lib/input';

export const POST = apiRoute(
  outboxActionInput.omit({ change: true }),
  (caller, input, { change, action: asked }: { change: string; action: string }) => {
    const action =
      OUTBOX_ACTIONS.find((each) => each === asked) ?? fail('NOT_FOUND', 'A change takes /retry or /cancel.');
    return actOnOutbox(caller, action, parseInput(outboxActionInput, { ...input, change }));
  },
);
