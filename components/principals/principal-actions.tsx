'use client';

import {
  Ellipsis,
  LogOut,
  type LucideIcon,
  Mail,
  ShieldCheck,
  ShieldOff,
  TextCursorInput,
  Trash2,
  UserCheck,
  UserX,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { usePasswordsOffered } from '@/components/auth/passwords-offered';
import { useDialog } from '@/components/data/url-state';
import { useNavigate } from '@/components/data/workspace';
import { ChangeDialog } from '@/components/objects/dialogs/change-dialog';
import { TextDialog } from '@/components/objects/dialogs/text-dialog';
import { offboardHref } from '@/components/offboarding/offboard-href';
import { Button, ButtonLink } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { Menu, MenuItem, MenuSeparator } from '@/components/ui/menu';
import type { Command } from '@/lib/commands/schema';
import type { PrincipalPage } from '@/lib/principals/principal';
import { InviteDialog } from './invite-dialog';
import { principalHref } from './principal-href';

interface Switch {
  action: string;
  icon: LucideIcon;
  description: string;
  success: string;
  danger?: boolean;
  /** It gives or takes no privilege, so it has no impact to show, and a mirror decides it for itself. */
  isRole?: boolean;
  isOffered: (principal: PrincipalPage) => boolean;
  commandFor: (name: string) => Command;
}

/** The changes that need no input, by the subject of their dialog. */
const SWITCHES: Record<string, Switch> = {
  promote: {
    action: 'Make account admin',
    icon: ShieldCheck,
    description:
      'An account admin changes principals and groups, grants on the metastore and appoints its admin, and so can give itself any access.',
    success: 'Now an account admin',
    isRole: true,
    isOffered: ({ accountAdmin }) => !accountAdmin,
    commandFor: (name) => ({ type: 'setAccountAdmin', name, accountAdmin: true }),
  },
  demote: {
    action: 'Remove account admin',
    icon: ShieldOff,
    description:
      'They can no longer change principals or governed tags, and the invitations that they made stop working.',
    success: 'No longer an account admin',
    isRole: true,
    danger: true,
    isOffered: ({ accountAdmin }) => accountAdmin === true,
    commandFor: (name) => ({ type: 'setAccountAdmin', name, accountAdmin: false }),
  },
  activate: {
    action: 'Activate',
    icon: UserCheck,
    description: 'Their grants, groups and unexpired tokens count again.',
    success: 'Activated',
    isOffered: ({ active }) => !active,
    commandFor: (name) => ({ type: 'setActive', name, active: true }),
  },
  deactivate: {
    action: 'Deactivate',
    icon: UserX,
    description:
      'They can do and see nothing from now on. Their grants and groups are kept, and their views go on working.',
    success: 'Deactivated',
    danger: true,
    isOffered: ({ active }) => active,
    commandFor: (name) => ({ type: 'setActive', name, active: false }),
  },
};

export function PrincipalActions({ principal }: { principal: PrincipalPage }): ReactNode {
  const { name, kind, refusals } = principal;
  const navigate = useNavigate();
  const invites = usePasswordsOffered();
  const invite = useDialog('invite');
  const change = useDialog('change');
  const rename = useDialog('rename');
  const drop = useDialog('drop');
  if (principal.holdsEveryone || principal.workspace) return null;

  const switches = kind === 'GROUP' ? [] : Object.entries(SWITCHES);
  const [, chosen] = switches.find(([id]) => change.isOpen && id === change.subject) ?? [];
  return (
    <>
      {!principal.active && !refusals.administer && <ButtonLink href={offboardHref(name)}>See what is left</ButtonLink>}
      {invites && kind === 'USER' && principal.active && (
        <Button
          variant={refusals.invite ? 'secondary' : 'primary'}
          icon={Mail}
          refusal={refusals.invite}
          onClick={() => invite.open()}
        >
          Invite
        </Button>
      )}
      <Menu trigger={<Button icon={Ellipsis} aria-label="More actions" />}>
        {switches
          .filter(([, { isOffered }]) => isOffered(principal))
          .map(([id, { icon, action, isRole }]) => (
            <MenuItem
              key={id}
              icon={icon}
              refusal={isRole ? refusals.administer : refusals.edit}
              onSelect={() => change.open(id)}
            >
              {action}
            </MenuItem>
          ))}
        {kind === 'GROUP' && (
          <MenuItem icon={TextCursorInput} refusal={refusals.edit} onSelect={() => rename.open()}>
            Rename
          </MenuItem>
        )}
        <MenuSeparator />
        {kind !== 'GROUP' && (
          <MenuItem icon={LogOut} refusal={refusals.administer} onSelect={() => navigate(offboardHref(name))}>
            Offboard
          </MenuItem>
        )}
        <MenuItem icon={Trash2} danger refusal={refusals.edit} onSelect={() => drop.open()}>
          Drop
        </MenuItem>
      </Menu>
      {invites && invite.isOpen && <InviteDialog email={name} refusal={refusals.invite} onClose={invite.close} />}
      {chosen && (
        <ChangeDialog
          title={`${chosen.action}: ${name}`}
          description={chosen.description}
          action={chosen.action}
          danger={chosen.danger}
          impact={!chosen.isRole}
          success={chosen.success}
          commands={[chosen.commandFor(name)]}
          onClose={change.close}
        />
      )}
      {rename.isOpen && (
        <TextDialog
          title={`Rename group ${name}`}
          description="It keeps its members, its grants and what it owns."
          label="New name"
          initial={name}
          action="Rename"
          impact
          success="Renamed"
          commandFor={(to) => ({ type: 'renameGroup', name, to })}
          onDone={(to) => navigate(principalHref(to), { replace: true })}
          onClose={rename.close}
        />
      )}
      {drop.isOpen && (
        <ChangeDialog
          title={`Drop ${kind.toLowerCase()} ${name}`}
          description={
            <>
              Its grants and memberships go with it. Another of the same name would start with none.{' '}
              {kind !== 'GROUP' && (
                <Link href={offboardHref(name)} className="link">
                  To pass on what it owns, offboard it.
                </Link>
              )}
            </>
          }
          action="Drop"
          danger
          impact
          success="Dropped"
          commands={[{ type: 'dropPrincipal', kind, name }]}
          onDone={() => navigate('/principals', { replace: true })}
          onClose={drop.close}
        />
      )}
    </>
  );
}
