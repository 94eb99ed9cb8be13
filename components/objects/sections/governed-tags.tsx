'use client';

import { Plus, Trash2, UserCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { usePagedQuery } from '@/components/data/queries';
import { useDialog } from '@/components/data/url-state';
import { PrincipalLink } from '@/components/principals/principal-link';
import { type PickedPrincipal, PrincipalPicker } from '@/components/search/pickers';
import { ActionsHead, MenuCell } from '@/components/ui/action-cells';
import { Button } from '@/components/ui/button';
import { Chip } from '@/components/ui/chip';
import { EmptyState } from '@/components/ui/empty-state';
import { Field, Textarea } from '@/components/ui/field';
import { MenuItem } from '@/components/ui/menu';
import { Section } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { Command } from '@/lib/commands/schema';
import type { GovernedTagSummary } from '@/lib/overview/governed-tags';
import { linesOf } from '../create/commands';
import { ChangeDialog } from '../dialogs/change-dialog';
import { TextDialog } from '../dialogs/text-dialog';
import { SectionTitle } from './section-title';

export function GovernedTags(): ReactNode {
  const query = usePagedQuery('governedTags', {});
  const create = useDialog('create-tag');
  const assign = useDialog('assign-tag');
  const drop = useDialog('drop-tag');
  const chosen = query.data?.items.find(({ key }) => key === assign.subject);
  return (
    <Section
      title={<SectionTitle count={query.data?.total}>Governed tags</SectionTitle>}
      description="Only account admins and holders of ASSIGN may set or remove these."
      actions={
        <Button size="sm" icon={Plus} refusal={query.data?.refusal} onClick={() => create.open()}>
          Create governed tag
        </Button>
      }
    >
      <QueryState query={query} empty={<EmptyState title="No governed tags" />}>
        {({ items, refusal, limited }) => (
          <Table
            fixed
            label="Governed tags"
            head={
              <>
                <Th className="w-1/5">Key</Th>
                <Th>Allowed values</Th>
                <Th className="w-1/3">{limited ? 'You hold ASSIGN through' : 'Holders of ASSIGN'}</Th>
                <ActionsHead />
              </>
            }
          >
            {items.map(({ key, values, assigners }) => (
              <Tr key={key}>
                <Td className="font-mono text-xs wrap-anywhere">{key}</Td>
                <Td className="py-1">
                  <div className="flex flex-wrap gap-1 text-muted">
                    {values.length > 0 ? values.map((value) => <Chip key={value}>{value}</Chip>) : 'Takes no value'}
                  </div>
                </Td>
                <Td className="py-1">
                  <div className="flex flex-wrap gap-x-3">
                    {assigners.map((principal) => (
                      <PrincipalLink key={principal.name} principal={principal} />
                    ))}
                    {assigners.length === 0 && <span className="text-muted">{limited ? 'Not held' : 'None'}</span>}
                  </div>
                </Td>
                <MenuCell label={`Actions for tag ${key}`}>
                  <MenuItem icon={UserCheck} refusal={refusal} onSelect={() => assign.open(key)}>
                    Who may assign
                  </MenuItem>
                  <MenuItem icon={Trash2} danger refusal={refusal} onSelect={() => drop.open(key)}>
                    Drop
                  </MenuItem>
                </MenuCell>
              </Tr>
            ))}
          </Table>
        )}
      </QueryState>
      {create.isOpen && <CreateTag onClose={create.close} />}
      {assign.isOpen && chosen && <Assigners tag={chosen} onClose={assign.close} />}
      {drop.isOpen && chosen && (
        <ChangeDialog
          title={`Drop governed tag ${chosen.key}`}
          description="Objects keep the tag, and anyone with APPLY TAG can then set it, change it or remove it."
          size="sm"
          action="Drop"
          danger
          success="Governed tag dropped"
          commands={[{ type: 'dropGovernedTag', key: chosen.key }]}
          onClose={drop.close}
        />
      )}
    </Section>
  );
}

function CreateTag({ onClose }: { onClose: () => void }): ReactNode {
  const [values, setValues] = useState('');
  return (
    <TextDialog
      title="Create governed tag"
      label="Key"
      hint="It keeps its case."
      action="Create"
      success="Governed tag created"
      commandFor={(key) => ({ type: 'createGovernedTag', key, values: linesOf(values) })}
      onClose={onClose}
    >
      <Field label="Allowed values" optional hint="One on each line. With none, the tag takes no value.">
        <Textarea value={values} onChange={(event) => setValues(event.target.value)} />
      </Field>
    </TextDialog>
  );
}

function Assigners({ tag, onClose }: { tag: GovernedTagSummary; onClose: () => void }): ReactNode {
  const [before] = useState<PickedPrincipal[]>(tag.assigners);
  const [after, setAfter] = useState(before);
  const setting = (present: boolean, these: typeof before, unless: typeof before): Command[] =>
    these
      .filter(({ name }) => !unless.some((other) => other.name === name))
      .map(({ name }) => ({ type: 'setTagAssigner', key: tag.key, principal: name, present }));
  return (
    <ChangeDialog
      title={`Who may assign ${tag.key}`}
      description="They also need APPLY TAG on the object. Account admins always have ASSIGN."
      action="Save"
      success="Saved"
      commands={[...setting(true, after, before), ...setting(false, before, after)]}
      onClose={onClose}
    >
      <PrincipalPicker label="Holders of ASSIGN" value={after} onChange={setAfter} />
    </ChangeDialog>
  );
}
