'use client';

import {
  useMutation,
  type UseMutationResult,
  useQuery,
  useQueryClient,
  type UseQueryResult,
} from '@tanstack/react-query';
import { use } from 'react';
import { previewCommands, saveCommands } from '@/app/actions/commands';
import { toast } from '@/components/ui/toast';
import type { DetailRequest, Preview } from '@/lib/access/preview';
import type { Command } from '@/lib/commands/schema';
import type { WriteReply } from '@/lib/gate/reply';
import { fail } from '@/lib/evaluator/errors';
import type { ObjectRef } from '@/lib/evaluator/names';
import type { ActionResult } from '@/lib/http/action';
import { errorOf, unreachable } from './http';
import { type Lens, readOnlyReason, useLens } from './lens';
import { OutboxContext } from './outbox-context';
import { hasCode } from './query-client';
import { useSettled } from './url-state';

/** The first part of a preview's query key. A change that was just saved has no use for a new preview. */
export const PREVIEW_KEY = 'preview';

type ServerAction<Input, Value> = (input: Input, workspace?: string) => Promise<ActionResult<Value>>;
type ValueOf<Action> = Action extends ServerAction<never, infer Value> ? Value : never;

/** A server action's value. Its failure is thrown as an error that is fit to show. */
export async function valueOf<Value>(call: Promise<ActionResult<Value>>): Promise<Value> {
  const result = await call.catch(() => Promise.reject(unreachable()));
  if (result.ok) return result.value;
  throw errorOf(result.error);
}

/** An action runs now and as whoever is signed in, so from any other view none is called, not even a dry run. */
async function call<Input, Value>(action: ServerAction<Input, Value>, input: Input, lens: Lens): Promise<Value> {
  const refusal = readOnlyReason(lens);
  return refusal ? fail('PERMISSION_DENIED', refusal) : valueOf(action(input, lens.workspace));
}

export interface ActionOptions<Input, Value> {
  /** Runs once everything on screen is up to date, even if that has unmounted the caller. */
  onSuccess?: (value: Value, input: Input) => void;
  /** A toast for success. One for a change that waits for upstream is held back until it lands. */
  success?: string;
  /** For a control with no place to show `error`, such as a button in a row. */
  toastError?: boolean;
  /** The names that the write does away with. Their page is about to be left, so it is not asked for again. */
  gone?: (input: Input) => string[];
}

function isAbout(queryInput: unknown, names: string[]): boolean {
  const { name, object, parent } = (queryInput ?? {}) as { name?: string; object?: ObjectRef; parent?: ObjectRef };
  return names.some((each) => [name, object?.name, parent?.name].includes(each));
}

/** Calls a server action from the chosen workspace. Any write can change any answer, so every query is refreshed. */
export function useAction<Input, Value>(
  action: ServerAction<Input, Value>,
  { onSuccess, success, toastError, gone }: ActionOptions<Input, Value> = {},
): UseMutationResult<Value, Error, Input> {
  const client = useQueryClient();
  const lens = useLens();
  const { follow } = use(OutboxContext);
  return useMutation({
    mutationFn: (input) => call(action, input, lens),
    async onSuccess(value, input) {
      client.removeQueries({ type: 'inactive' });
      const names = gone?.(input) ?? [];
      await client.invalidateQueries({ refetchType: 'none' });
      await client.invalidateQueries({
        predicate: ({ queryKey: [first, , asked], meta }) =>
          first !== PREVIEW_KEY && !meta?.isSlow && !isAbout(asked, names),
      });
      void client.invalidateQueries({ predicate: ({ meta }) => Boolean(meta?.isSlow) });
      const { waiting } = (value ?? {}) as Partial<WriteReply>;
      if (waiting) follow({ ...waiting, success });
      else if (success) toast.success(success);
      onSuccess?.(value, input);
    },
    async onError(error) {
      if (toastError) toast.error(error.message);
      if (hasCode(error, 'CONFLICT')) await client.invalidateQueries();
    },
  });
}

/** For an action that begins or ends a session. A whole page load follows, so nothing cached crosses between people. */
export function useSessionAction<Input>(
  action: (input: Input) => Promise<ActionResult<null>>,
  destination: string,
): UseMutationResult<null, Error, Input> {
  return useMutation({
    mutationFn: (input) => valueOf(action(input)),
    meta: { changesSession: true },
    onSuccess: () => window.location.assign(destination),
  });
}

type Saved = ValueOf<typeof saveCommands>;
export type SaveInput = Parameters<typeof saveCommands>[0];
type CommandsPreview = ValueOf<typeof previewCommands>;

function dryRunKey(name: string, lens: Lens, input: unknown): readonly unknown[] {
  return [PREVIEW_KEY, name, lens, JSON.stringify(input)];
}

function nameGoneBy(command: Command): string | [] {
  if (command.type === 'drop' || command.type === 'rename') return command.object.name;
  return command.type === 'dropPrincipal' || command.type === 'renameGroup' ? command.name : [];
}

/** `mutate(commands)` saves them all, or none. If their preview is on screen, only with the impact that it shows. */
export function useRunCommands({
  shownIn,
  reason,
  ...options
}: ActionOptions<Command[], Saved> & Pick<SaveInput, 'shownIn' | 'reason'> = {}): UseMutationResult<
  Saved,
  Error,
  Command[]
> {
  const client = useQueryClient();
  const lens = useLens();
  const save: ServerAction<Command[], Saved> = (commands, workspace) => {
    const shown = client.getQueryData<CommandsPreview>(dryRunKey('commands', lens, { commands }));
    return saveCommands({ commands, digest: shown?.digest, shownIn, reason }, workspace);
  };
  return useAction(save, { gone: (commands) => commands.flatMap(nameGoneBy), ...options });
}

/** A dry run that follows `input` as it is edited, and never shows the answer to an earlier one. Null asks nothing. */
export function useDryRun<Input, Value>(
  name: string,
  action: ServerAction<Input, Value>,
  input: Input | null,
): UseQueryResult<Value> {
  const lens = useLens();
  const text = JSON.stringify(input);
  // Next runs actions one at a time and cannot abort them, so only a settled input is sent.
  const isSettled = useSettled(text, 200) === text;
  return useQuery({
    queryKey: dryRunKey(name, lens, input),
    queryFn: () => call(action, input as Input, lens),
    enabled: input !== null && isSettled,
    gcTime: 0,
  });
}

export function usePreview(commands: Command[]): UseQueryResult<CommandsPreview> {
  return useDryRun('commands', previewCommands, commands.length > 0 ? { commands } : null);
}

/** For the button that saves these commands, which must wait until their impact is on screen. */
export function useImpactWait(commands: Command[]): { waiting: boolean; refusal?: string } {
  const { isPending, error } = usePreview(commands);
  return { waiting: commands.length > 0 && isPending, refusal: error?.message };
}

/** Makes a dry run again, for a part of its impact's detail. */
export type DetailSource = (request: DetailRequest) => Promise<Preview | undefined>;

export function useDetailSource<Input extends object>(
  action: ServerAction<Input, Preview | { impact?: Preview; changes: number }>,
  input: NoInfer<Input>,
): DetailSource {
  const lens = useLens();
  return async (request) => {
    const reply = await call(action, { ...input, ...request }, lens);
    return 'detail' in reply ? reply : reply.impact;
  };
}
