'use client';

import { Plus, Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CsvLink } from '@/components/data/csv-link';
import { usePagedQuery } from '@/components/data/queries';
import { type FilterState, useDialog, useFilter } from '@/components/data/url-state';
import { ChangeDialog } from '@/components/objects/dialogs/change-dialog';
import { type PickedPrincipal, PrincipalPicker } from '@/components/search/pickers';
import { ActionsHead, RemoveCell } from '@/components/ui/action-cells';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { FilterInput } from '@/components/ui/field';
import { counted } from '@/components/ui/format';
import { Notice } from '@/components/ui/notice';
import { QueryState } from '@/components/ui/query-state';
import { Td, Th } from '@/components/ui/table';
import { Toolbar } from '@/components/ui/toolbar';
import type { CommandOf } from '@/lib/commands/schema';
import type { GroupOf } from '@/lib/principals/memberships';
import type { PrincipalPage } from '@/lib/principals/principal';
import { PrincipalTable } from './principal-table';

type Pairing = Pick<CommandOf<'setMember'>, 'group' | 'member'>;

export function Members({ group }: { group: PrincipalPage }): ReactNode {
  const { name, holdsEveryone, membersUnknown, refusals } = group;
  const filter = useFilter();
  const query = usePagedQuery('members', { name, filter: filter.text }, { keepPrevious: true });
  const remove = useDialog('remove-member');
  if (holdsEveryone) {
    return (
      <EmptyState icon={Users} title="Everyone is a member">
        Every user and service principal is in this group, and it cannot be changed.
      </EmptyState>
    );
  }
  const empty = membersUnknown ? (
    <EmptyState title="No members are known" />
  ) : (
    <EmptyState title="No members">Add users, service principals or other groups.</EmptyState>
  );
  return (
    <Editor
      principal={group}
      side="members"
      filter={filter}
      total={query.data?.total}
      pairWith={(member) => ({ group: name, member })}
    >
      {membersUnknown && (
        <Notice tone="warn">
          An import named this group, and its members were never imported. More people than are listed may have its
          access.
        </Notice>
      )}
      <QueryState query={query} filter={filter.text} empty={empty}>
        {({ items }) => (
          <PrincipalTable
            label="Members"
            items={items}
            head={<ActionsHead />}
            cells={(member) => (
              <RemoveCell
                label={`Remove ${member.name}`}
                refusal={refusals.setMembers}
                onClick={() => remove.open(member.name)}
              />
            )}
          />
        )}
      </QueryState>
    </Editor>
  );
}

function routeOf({ through, holdsEveryone }: GroupOf): string {
  if (holdsEveryone) return 'Automatic';
  return through.length === 0 ? 'Direct' : `Through ${through.join(' → ')}`;
}

export function Groups({ member }: { member: PrincipalPage }): ReactNode {
  const { name, refusals } = member;
  const filter = useFilter();
  const query = usePagedQuery('groupsOf', { name, filter: filter.text }, { keepPrevious: true });
  const remove = useDialog('remove-member');
  return (
    <Editor
      principal={member}
      side="groups"
      filter={filter}
      total={query.data?.total}
      pairWith={(group) => ({ group, member: name })}
    >
      <QueryState query={query} filter={filter.text} empty={<EmptyState title="In no group" />}>
        {({ items }) => (
          <PrincipalTable
            label="Groups"
            items={items}
            head={
              <>
                <Th className="w-1/3">Membership</Th>
                <ActionsHead />
              </>
            }
            cells={(group) => (
              <>
                <Td className={routeOf(group) === 'Direct' ? undefined : 'wrap-anywhere text-muted'}>
                  {routeOf(group)}
                </Td>
                {routeOf(group) === 'Direct' ? (
                  <RemoveCell
                    label={`Remove from ${group.name}`}
                    refusal={refusals.setMembers}
                    onClick={() => remove.open(group.name)}
                  />
                ) : (
                  <Td />
                )}
              </>
            )}
          />
        )}
      </QueryState>
    </Editor>
  );
}

interface EditorProps {
  principal: PrincipalPage;
  /** What is listed: the principal's members, or the groups that it is in. */
  side: 'members' | 'groups';
  filter: FilterState;
  total: number | undefined;
  pairWith: (other: string) => Pairing;
  children: ReactNode;
}

/** The toolbar and dialogs around a list of memberships. */
function Editor({ principal, side, filter, total, pairWith, children }: EditorProps): ReactNode {
  const add = useDialog('add-member');
  const remove = useDialog('remove-member');
  const doomed = remove.isOpen && remove.subject && pairWith(remove.subject);
  return (
    <div className="flex flex-col gap-3">
      <Toolbar
        count={total !== undefined && counted(total, side === 'members' ? 'direct member' : 'group')}
        actions={
          <>
            <CsvLink
              name={side === 'members' ? 'members' : 'groupsOf'}
              input={{ name: principal.name, filter: filter.text }}
            />
            <Button icon={Plus} refusal={principal.refusals.setMembers} onClick={() => add.open()}>
              {side === 'members' ? 'Add members' : 'Add to groups'}
            </Button>
          </>
        }
      >
        <FilterInput label={`Filter ${side}`} {...filter.input} />
      </Toolbar>
      {children}
      {add.isOpen && <AddDialog principal={principal} side={side} pairWith={pairWith} onClose={add.close} />}
      {doomed && (
        <ChangeDialog
          title={`Remove ${doomed.member} from ${doomed.group}`}
          action="Remove"
          danger
          impact
          success="Removed from the group"
          commands={[{ type: 'setMember', ...doomed, present: false }]}
          onClose={remove.close}
        />
      )}
    </div>
  );
}

function AddDialog(props: Pick<EditorProps, 'principal' | 'side' | 'pairWith'> & { onClose: () => void }): ReactNode {
  const { principal, side, pairWith, onClose } = props;
  const [picked, setPicked] = useState<PickedPrincipal[]>([]);
  const addsMembers = side === 'members';
  return (
    <ChangeDialog
      title={addsMembers ? `Add members to ${principal.name}` : `Add ${principal.name} to groups`}
      action="Add"
      impact
      success="Added"
      refusal={picked.length === 0 ? 'Choose at least one.' : null}
      commands={picked.map(({ name }) => ({ type: 'setMember', ...pairWith(name), present: true }))}
      onClose={onClose}
    >
      <PrincipalPicker
        label={addsMembers ? 'Members' : 'Groups'}
        kind={addsMembers ? undefined : 'GROUP'}
        value={picked}
        onChange={setPicked}
      />
    </ChangeDialog>
  );
}
