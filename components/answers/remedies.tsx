'use client';

import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { CsvLink } from '@/components/data/csv-link';
import { objectHref } from '@/components/data/hrefs';
import { type QueryInput, useConsoleQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { useDialog } from '@/components/data/url-state';
import { useNavigate } from '@/components/data/workspace';
import { ChangeDialog, type ChangeDialogProps } from '@/components/objects/dialogs/change-dialog';
import { PrincipalLink } from '@/components/principals/principal-link';
import { ActionsHead } from '@/components/ui/action-cells';
import { Button } from '@/components/ui/button';
import { Chip } from '@/components/ui/chip';
import { counted, someNames } from '@/components/ui/format';
import { ObjectLink } from '@/components/ui/names';
import { Section } from '@/components/ui/page';
import { Prose } from '@/components/ui/prose';
import { QueryState } from '@/components/ui/query-state';
import { SqlSnippet } from '@/components/ui/sql-snippet';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { Answer } from '@/lib/access/check';
import type { Remedies as Found } from '@/lib/access/remedies';
import type { Removal } from '@/lib/access/removals';
import { inWords } from '@/lib/evaluator/names';

const NAMES_SHOWN = 3;

interface Asked {
  input: QueryInput<'remedies'> & { name: string };
  answer: Answer;
}
type Props = Asked & { found: Found };

/** Beneath a no, how to make it a yes; beneath a yes, how to take it away. */
export function Remedies(asked: Asked): ReactNode {
  const query = useConsoleQuery('remedies', asked.input);
  return (
    <QueryState query={query}>
      {(found) => (
        <>
          {found.sql && <SmallestFix {...asked} found={found} />}
          {found.groups.length > 0 && <Groups {...asked} found={found} />}
          {found.removals.length > 0 && <Removals {...asked} found={found} />}
        </>
      )}
    </QueryState>
  );
}

interface ReviewProps extends Omit<ChangeDialogProps, 'onClose' | 'title'> {
  /** Tells it from the page's other remedies, in the URL. */
  id: string;
  title: string;
  isMain?: boolean;
}

/** A button that opens a remedy's impact, from where it is saved. */
function Review({ id, isMain, ...change }: ReviewProps): ReactNode {
  const dialog = useDialog('remedy');
  return (
    <>
      <Button
        variant={isMain ? 'primary' : 'secondary'}
        size={isMain ? 'md' : 'sm'}
        aria-label={isMain ? undefined : `Review: ${id}`}
        refusal={change.refusal}
        onClick={() => dialog.open(id)}
      >
        {isMain ? 'Review and grant' : 'Review'}
      </Button>
      {dialog.isOpen && dialog.subject === id && <ChangeDialog impact {...change} onClose={dialog.close} />}
    </>
  );
}

function SmallestFix({ input, answer: { principal, fixCommands, fixRefusal }, found }: Props): ReactNode {
  const session = useSession();
  const navigate = useNavigate();
  const requestHref = objectHref(input, { dialog: 'request', subject: input.privilege });
  const action =
    fixRefusal && principal.name === session.name ? (
      <Button variant="primary" icon={KeyRound} refusal={null} onClick={() => navigate(requestHref)}>
        Request access
      </Button>
    ) : (
      <Review
        isMain
        id="grant"
        title={`Grant to ${principal.name}`}
        action="Grant"
        success="Granted"
        commands={fixCommands}
        refusal={fixRefusal}
      />
    );
  return (
    <Section
      title="The smallest fix"
      description="The fewest grants, each on the narrowest object that takes it."
      actions={
        <>
          <CsvLink name="remedies" input={input} />
          {action}
        </>
      }
    >
      <Table
        fixed
        label="Missing grants"
        head={
          <>
            <Th className="w-1/2">Grant</Th>
            <Th>Who may make it</Th>
          </>
        }
      >
        {found.grants.map(({ privilege, object, grantors }) => (
          <Tr key={`${privilege} ${inWords(object)}`}>
            <Td>
              <div className="flex items-center gap-2 text-muted">
                <Chip mono className="shrink-0">
                  {privilege}
                </Chip>
                on
                <span className="flex min-w-0 text-ink">
                  <ObjectLink object={object} tab="permissions" />
                </span>
              </div>
            </Td>
            <Td className="wrap-anywhere text-muted">{grantors.join(', ') || 'Nobody'}</Td>
          </Tr>
        ))}
      </Table>
      {found.sql && <SqlSnippet sql={found.sql} />}
    </Section>
  );
}

function Groups({ answer: { principal }, found }: Props): ReactNode {
  return (
    <Section title="Or join a group" description="Any one of these would do. The first gives the least besides.">
      <Table
        fixed
        label="Groups that would do"
        head={
          <>
            <Th className="w-1/2">Group</Th>
            <Th>Also gives</Th>
            <ActionsHead className="w-22" />
          </>
        }
      >
        {found.groups.map(({ name, extraAccess, command, refusal }) => (
          <Tr key={name}>
            <Td>
              <PrincipalLink principal={{ name, kind: 'GROUP' }} />
            </Td>
            <Td className="text-muted">
              {extraAccess === null
                ? 'Not shown, since your view is limited'
                : extraAccess === 0
                  ? 'Nothing else'
                  : counted(extraAccess, 'other privilege on an object', 'other privileges on objects')}
            </Td>
            <Td className="text-right">
              <Review
                id={`Join ${name}`}
                title={`Add ${principal.name} to ${name}`}
                action="Add"
                success="Added"
                commands={[command]}
                refusal={refusal}
              />
            </Td>
          </Tr>
        ))}
      </Table>
    </Section>
  );
}

function Removals({ input, answer: { principal }, found }: Props): ReactNode {
  return (
    <Section
      title="Ways to take it away"
      description={`Any one of these would do.${found.limited ? ' Only losses on objects whose grants you may see are counted.' : ''}`}
      actions={<CsvLink name="remedies" input={input} />}
    >
      <Table
        fixed
        label="Ways to take it away"
        head={
          <>
            <Th className="w-1/2">What to do</Th>
            <Th>Who else loses access</Th>
            <ActionsHead className="w-22" />
          </>
        }
      >
        {found.removals.map((removal) => {
          const { steps, commands, refusal } = removal;
          const id = steps.join('; ');
          return (
            <Tr key={id}>
              <Td className="wrap-anywhere">
                {steps.map((step, index) => (
                  <p key={step}>
                    {index > 0 && <span className="text-muted">and </span>}
                    <Prose>{step}</Prose>
                  </p>
                ))}
              </Td>
              <Td className="wrap-anywhere">
                <Fallout removal={removal} />
              </Td>
              <Td className="text-right">
                <Review
                  danger
                  id={id}
                  title={`Take access away from ${principal.name}`}
                  description={`${id}.`}
                  action="Take away"
                  success="Access taken away"
                  commands={commands}
                  refusal={refusal}
                />
              </Td>
            </Tr>
          );
        })}
      </Table>
    </Section>
  );
}

function Fallout({ removal: { othersLosing, objectsAffected, broken } }: { removal: Removal }): ReactNode {
  const { total, names } = othersLosing;
  return (
    <>
      <p>
        {total === 0 ? 'Nobody else' : counted(total, 'other')}
        <span className="text-muted"> · touches {counted(objectsAffected, 'object')}</span>
      </p>
      {total > 0 && <p className="text-xs text-muted">{someNames(names.slice(0, NAMES_SHOWN), total)}</p>}
      {broken.length > 0 && (
        <p className="text-xs text-warn">Breaks {someNames(broken.slice(0, NAMES_SHOWN), broken.length)}</p>
      )}
    </>
  );
}
