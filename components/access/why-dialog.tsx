'use client';

import type { ReactNode } from 'react';
import { checkHref } from '@/components/answers/hrefs';
import type { ObjectDialogProps } from '@/components/catalog/object-dialog';
import { plainRef } from '@/components/data/hrefs';
import { useImpactWait, useRunCommands } from '@/components/data/mutations';
import { type QueryInput, useConsoleQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { useDialog } from '@/components/data/url-state';
import { PrincipalPicker } from '@/components/search/pickers';
import { Button, ButtonLink } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Field, Select } from '@/components/ui/field';
import { Prose } from '@/components/ui/prose';
import { QueryState } from '@/components/ui/query-state';
import { SqlSnippet } from '@/components/ui/sql-snippet';
import type { Answer } from '@/lib/access/check';
import { memo } from '@/lib/evaluator/memo';
import { inWords } from '@/lib/evaluator/names';
import { listInWords } from '@/lib/evaluator/words';
import { Explanation } from './explanation';
import { ImpactPreview } from './impact-preview';
import { useWhy } from './use-why';

export function WhyDialog({ object, onClose }: ObjectDialogProps): ReactNode {
  const session = useSession();
  const why = useWhy();
  const request = useDialog('request');
  const principal = why.subject ?? (object.canReadMetadata ? '' : session.name);
  const privilege = why.privilege ?? object.askable[0] ?? '';
  const input = { ...plainRef(object), principal, privilege };
  const query = useConsoleQuery('check', input, { enabled: principal !== '' });
  const answer = query.error ? undefined : query.data;
  const save = useRunCommands({ success: 'Granted' });
  const wait = useImpactWait(answer && !answer.fixRefusal ? answer.fixCommands : []);

  function leaveFor(next: () => void): void {
    why.change({ privilege: null });
    next();
  }

  const fixButton = ({ fixCommands, fixRefusal, principal: asked }: Answer): ReactNode =>
    fixRefusal && asked.name === session.name ? (
      <Button variant="primary" refusal={null} onClick={() => leaveFor(() => request.open(privilege))}>
        Request access
      </Button>
    ) : (
      <Button
        variant="primary"
        refusal={fixRefusal ?? wait.refusal}
        busy={save.isPending || wait.waiting}
        onClick={() => save.mutate(fixCommands)}
      >
        Grant what is missing
      </Button>
    );

  return (
    <Dialog
      size="lg"
      title={`Access to ${inWords(object)}`}
      onClose={() => leaveFor(onClose)}
      error={save.error}
      footer={
        answer && (
          <>
            <ButtonLink href={checkHref(object, privilege, principal)}>
              {answer.allowed && object.canReadMetadata ? 'Ways to take it away' : 'Open in Access'}
            </ButtonLink>
            {answer.fix && fixButton(answer)}
          </>
        )
      }
    >
      <div className="flex gap-3 max-sm:flex-col">
        {object.canReadMetadata && (
          <div className="min-w-0 flex-1">
            <PrincipalPicker
              label="Principal"
              single
              value={principal ? [{ name: principal, kind: answer?.principal.kind ?? 'USER' }] : []}
              onChange={([picked]) => why.change({ subject: picked?.name ?? null })}
            />
          </div>
        )}
        <Field label="Privilege" className="sm:w-60">
          <Select value={privilege} onChange={(event) => why.change({ privilege: event.target.value })}>
            {object.askable.map((option) => (
              <option key={option}>{option}</option>
            ))}
          </Select>
        </Field>
      </div>
      {principal ? (
        <QueryState query={query}>
          {(data) => (
            <>
              <Explanation answer={data} />
              {!data.allowed && !data.fix && (
                <p className="text-muted">
                  <Prose>No grant to {data.principal.name} would change this answer.</Prose>
                </p>
              )}
              {data.fix && (
                <section className="flex flex-col gap-2">
                  <h3 className="font-medium">The fix</h3>
                  {data.fixRefusal ? (
                    <>
                      <Grantors input={input} />
                      <SqlSnippet sql={data.fix.sql} />
                    </>
                  ) : (
                    <ImpactPreview commands={data.fixCommands} />
                  )}
                </section>
              )}
            </>
          )}
        </QueryState>
      ) : (
        <p className="pb-24 text-muted">
          Pick a user or a service principal, or a group to ask about someone who is in it and nothing else.
        </p>
      )}
    </Dialog>
  );
}

/** Who can make a fix that the viewer cannot. The grants that the same people may make share a line. */
function Grantors({ input }: { input: QueryInput<'remedies'> }): ReactNode {
  return (
    <QueryState query={useConsoleQuery('remedies', input)}>
      {({ grants }) => {
        const lines = new Map<string, string[]>();
        for (const { grantors, privilege } of grants) memo(lines, grantors.join(', '), () => []).push(privilege);
        return [...lines].map(([grantors, privileges]) => (
          <p key={grantors} className="wrap-anywhere">
            <span className="text-muted">Who may grant {listInWords([...new Set(privileges)])}:</span>{' '}
            <Prose>{grantors || 'nobody'}</Prose>
          </p>
        ));
      }}
    </QueryState>
  );
}
