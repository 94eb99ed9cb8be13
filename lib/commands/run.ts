import { fail } from '@/lib/evaluator/errors';
import { comment, setTags, unsetTags } from './annotations';
import { setAttributes, setProperties } from './attributes';
import { addColumns, alterColumn, dropColumns, setRowFilter } from './columns';
import { addVersion, setAllowlistEntry, setAsset, setLineage, setNotebook } from './contents';
import { create } from './create';
import { redefine } from './definitions';
import type { Draft } from './draft';
import { drop } from './drop';
import { createGovernedTag, dropGovernedTag, setAllowedValues, setTagAssigner } from './governed-tags';
import { grant, removeGrant, revoke, setOwner } from './grants';
import { setPolicy } from './policy';
import {
  createPrincipal,
  dropPrincipal,
  renameGroup,
  renameUser,
  setAccountAdmin,
  setActive,
  setMember,
} from './principals';
import { rename } from './rename';
import { commandSchema, type Command, type CommandOf } from './schema';
import { setAlias, setVersion } from './versions';
import { bind, createWorkspace, setIsolation, unbind } from './workspaces';

type Handler<Type extends Command['type']> = (draft: Draft, command: CommandOf<Type>) => void | Promise<void>;

const HANDLERS: { [Type in Command['type']]: Handler<Type> } = {
  grant,
  revoke,
  removeGrant,
  setOwner,
  setPolicy,
  create,
  drop,
  rename,
  redefine,
  comment,
  setTags,
  unsetTags,
  addColumns,
  dropColumns,
  alterColumn,
  setRowFilter,
  addVersion,
  setVersion,
  setAlias,
  setProperties,
  setAttributes,
  setAsset,
  setNotebook,
  setLineage,
  setAllowlistEntry,
  createGovernedTag,
  setAllowedValues,
  dropGovernedTag,
  setTagAssigner,
  createWorkspace,
  setIsolation,
  bind,
  unbind,
  createPrincipal,
  dropPrincipal,
  renameGroup,
  renameUser,
  setMember,
  setActive,
  setAccountAdmin,
};

/**
 * Authorizes a command against the state that the earlier ones left, and adds its changes to the draft. After an error
 * the draft must be thrown away.
 */
export async function runCommand(draft: Draft, input: Command): Promise<void> {
  const command = validCommand(input);
  await (HANDLERS[command.type] as Handler<Command['type']>)(draft, command);
}

export async function runCommands(draft: Draft, commands: readonly Command[]): Promise<void> {
  for (const command of commands) await runCommand(draft, command);
}

/** Here and not only at the edges, since a script or a file can also hold text that is too long or cannot be stored. */
export function validCommand(input: Command): Command {
  const { data: command, error } = commandSchema.safeParse(input);
  return (
    command ?? fail('INVALID', error.issues.map(({ path, message }) => `${path.join('.')}: ${message}.`).join(' '))
  );
}
