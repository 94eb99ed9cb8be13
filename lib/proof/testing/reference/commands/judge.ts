import type { Command, CommandOf } from '@/lib/commands/schema';
import type { Asker } from '../holding';
import type { World } from '../world';
import * as account from './account';
import * as altering from './altering';
import { create } from './creating';
import { drop } from './dropping';
import { bindOrUnbind, grant, removeGrant, revoke, setIsolation, setOwner } from './granting';
import { Halt, Trial, type Outcome } from './trial';

/** Columns, row filters, properties and a model's aliases and dropped versions are descriptions, of which the reference keeps none. Nor does it edit a governed tag or rename a user. */
type JudgedType = Exclude<
  Command['type'],
  | 'addColumns'
  | 'dropColumns'
  | 'alterColumn'
  | 'setRowFilter'
  | 'setAllowedValues'
  | 'setProperties'
  | 'setAttributes'
  | 'setAlias'
  | 'setVersion'
  | 'renameUser'
>;
export type JudgedCommand = CommandOf<JudgedType>;

const RULES: { [Type in JudgedType]: (trial: Trial, command: CommandOf<Type>) => void } = {
  ...account,
  ...altering,
  create,
  drop,
  grant,
  revoke,
  removeGrant,
  setOwner,
  setIsolation,
  bind: bindOrUnbind,
  unbind: bindOrUnbind,
  setActive: account.setRole,
  setAccountAdmin: account.setRole,
};

export const JUDGED_TYPES = Object.keys(RULES).filter((type) => type !== 'setRole');

/** Whether an active principal's command is allowed, and the world that it leaves. */
export function judge(
  { world, principal, workspaceId }: Asker,
  command: JudgedCommand,
): { outcome: Outcome; after: World } {
  const trial = new Trial(world, principal, workspaceId);
  try {
    (RULES[command.type] as (trial: Trial, command: JudgedCommand) => void)(trial, command);
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
  }
  return { outcome: trial.outcome, after: trial.outcome === 'OK' ? trial.after : world };
}
