'use client';

import { useSearchParams } from 'next/navigation';
import { parseAsString, useQueryStates } from 'nuqs';
import type { ReactNode } from 'react';
import { requestHref } from '@/components/activity/hrefs';
import { instantOf } from '@/components/data/lens';
import { useConsoleQuery } from '@/components/data/queries';
import { useNavigate } from '@/components/data/workspace';
import { NameInput } from '@/components/search/name-input';
import { Button } from '@/components/ui/button';
import { Field, Select } from '@/components/ui/field';
import { sentenceCase } from '@/components/ui/format';
import { ErrorNotice } from '@/components/ui/notice';
import { Page, PageHeader } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { toast } from '@/components/ui/toast';
import { KINDS } from '@/lib/evaluator/kinds';
import type { ObjectRef } from '@/lib/evaluator/names';
import { sqlSpelling } from '@/lib/evaluator/privileges';
import type { AccessRequest } from '@/lib/requests/view';
import { RequestFields } from './request-fields';
import { type Start, useRequestForm } from './use-request-form';

/** `/request?kind=&name=&privilege=&ends=`, or `/request?extend=ID` to start from an earlier request. */
export function AskScreen(): ReactNode {
  const params = useSearchParams();
  const extended = params.get('extend');
  const earlier = useConsoleQuery('request', { id: extended ?? '' }, { enabled: Boolean(extended) });
  const ends = instantOf(params.get('ends') ?? undefined);
  const isExtension = Boolean(extended ?? ends);
  const privileges = params
    .getAll('privilege')
    .flatMap((list) => list.split(','))
    .map((word) => sqlSpelling(word.trim()))
    .filter(Boolean);
  return (
    <Page>
      <div className="mx-auto flex w-full max-w-xl flex-col gap-5">
        <PageHeader
          title={isExtension ? 'Ask to extend' : 'Request access'}
          description={
            isExtension
              ? 'This is a new request with a later end, and it is decided afresh.'
              : 'It goes to those who may grant it, and you can follow it under Requests.'
          }
        />
        {extended ? (
          <QueryState query={earlier}>
            {(request) => <AskForm key={request.id} object={request} start={extensionOf(request)} />}
          </QueryState>
        ) : (
          <AskForm
            key={privileges.join()}
            object={{ kind: 'TABLE', name: '' }}
            start={{ privileges: privileges.length > 0 ? privileges : null, ...(ends ? extending(ends) : {}) }}
          />
        )}
      </div>
    </Page>
  );
}

function extensionOf({ privileges, reason, until, beneficiary, beneficiaryKind: kind }: AccessRequest): Start {
  const forOther = kind && kind !== 'USER' && { forKind: kind, beneficiary: { name: beneficiary, kind } };
  return { privileges, reason, ...extending(until), ...forOther };
}

function extending(end: number | null): Start {
  return { duration: '30', heldUntil: end ?? undefined };
}

/** `object` stands where the URL names none. */
function AskForm({ object, start }: { object: ObjectRef; start: Start }): ReactNode {
  const navigate = useNavigate();
  const [url, setUrl] = useQueryStates({ kind: parseAsString, name: parseAsString });
  const kind = sqlSpelling(url.kind || object.kind);
  const typed = url.name ?? object.name;
  const name = kind === 'METASTORE' ? '' : typed.trim();
  const form = useRequestForm({ kind, name }, start, ({ id }) => {
    toast.success('Request sent');
    navigate(requestHref(id));
  });
  const { label, onSubmit, busy, waiting, refusal } = form.submit;
  return (
    <form
      aria-label="Request"
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <div className="grid items-start gap-4 sm:grid-cols-[11rem_minmax(0,1fr)]">
        <Field label="Kind">
          <Select
            value={kind}
            onChange={(event) => {
              void setUrl({ kind: event.target.value });
              form.change({ privileges: null });
            }}
          >
            {[...new Set([...KINDS, kind])].map((option) => (
              <option key={option} value={option}>
                {sentenceCase(option)}
              </option>
            ))}
          </Select>
        </Field>
        {kind !== 'METASTORE' && (
          <Field label="Full name" error={name && !waiting ? form.options.data?.problem : null}>
            <NameInput
              kind={kind}
              required
              autoFocus={typed === ''}
              placeholder={kind === 'TABLE' ? 'catalog.schema.table' : undefined}
              className="font-mono text-xs"
              value={typed}
              onChange={(event) => void setUrl({ name: event.target.value })}
            />
          </Field>
        )}
      </div>
      <RequestFields form={form} focusesReason={typed !== ''} />
      <ErrorNotice error={form.error} />
      <Button type="submit" variant="primary" className="sm:self-end" busy={busy || waiting} refusal={refusal}>
        {label}
      </Button>
    </form>
  );
}
