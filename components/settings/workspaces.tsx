'use client';

import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { usePagedQuery } from '@/components/data/queries';
import { useDialog } from '@/components/data/url-state';
import { TextDialog } from '@/components/objects/dialogs/text-dialog';
import { NAME_HINT, problemWithName } from '@/components/objects/own-name';
import { PrincipalLink } from '@/components/principals/principal-link';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Checkbox } from '@/components/ui/field';
import { ObjectLink } from '@/components/ui/names';
import { Section } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';

export function Workspaces(): ReactNode {
  const query = usePagedQuery('workspaces', {});
  const create = useDialog('create-workspace');
  const empty = (
    <EmptyState title="No workspaces">Create one to keep catalogs, locations or credentials to it.</EmptyState>
  );
  return (
    <Section
      title="Workspaces"
      description="A grant counts in all of them, unless its object is isolated to some."
      actions={
        <Button icon={Plus} refusal={query.data?.refusalToCreate} onClick={() => create.open()}>
          Create workspace
        </Button>
      }
    >
      <QueryState query={query} empty={empty}>
        {({ items }) => (
          <Table
            fixed
            wide
            label="Workspaces"
            head={
              <>
                <Th className="w-1/6">Name</Th>
                <Th className="w-1/5">Its catalog</Th>
                <Th>Admins</Th>
                <Th>Users</Th>
              </>
            }
          >
            {items.map(({ name, hasCatalog, adminsGroup, usersGroup }) => (
              <Tr key={name}>
                <Td className="font-mono text-xs wrap-anywhere">{name}</Td>
                <Td className="py-0">{hasCatalog && <ObjectLink object={{ kind: 'CATALOG', name }} />}</Td>
                {[adminsGroup, usersGroup].map((group, column) => (
                  <Td key={column} className="py-0">
                    {group && <PrincipalLink principal={{ kind: 'GROUP', name: group }} />}
                  </Td>
                ))}
              </Tr>
            ))}
          </Table>
        )}
      </QueryState>
      {create.isOpen && <CreateWorkspace onClose={create.close} />}
    </Section>
  );
}

function CreateWorkspace({ onClose }: { onClose: () => void }): ReactNode {
  const [withCatalog, setWithCatalog] = useState(false);
  return (
    <TextDialog
      title="Create workspace"
      description="It comes with two groups, for its admins and its users. It cannot be renamed or dropped."
      label="Name"
      hint={NAME_HINT}
      check={problemWithName}
      action="Create"
      impact
      success="Workspace created"
      commandFor={(name) => ({ type: 'createWorkspace', name, withCatalog })}
      onClose={onClose}
    >
      <Checkbox
        label="With a catalog of its own"
        hint="The catalog is isolated to it. Its admins own the catalog and get most of the metastore's CREATE privileges; its users can create things in the default schema."
        checked={withCatalog}
        onChange={setWithCatalog}
      />
    </TextDialog>
  );
}
