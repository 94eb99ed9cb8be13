'use client';

import { KeyRound, ShieldQuestionMark } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Explanation } from '@/components/access/explanation';
import { CsvLink } from '@/components/data/csv-link';
import { type QueryInput, useConsoleQuery } from '@/components/data/queries';
import { hasCode } from '@/components/data/query-client';
import { askHref } from '@/components/requests/hrefs';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Field, Textarea } from '@/components/ui/field';
import { Section } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { questionInError } from '@/lib/access/pasted-error';
import { ObjectField, PrincipalField, PrivilegeField } from './fields';
import { useAccessQuestion, useObjectQuestion } from './question';
import { Remedies } from './remedies';

export function CheckTab(): ReactNode {
  const { principal, object, summary, privilege } = useObjectQuestion();
  return (
    <div className="flex flex-col gap-5">
      <search aria-label="Question" className="grid items-start gap-3 md:grid-cols-[1fr_13rem_1fr]">
        <PrincipalField />
        <PrivilegeField value={privilege} options={summary.data?.askable} />
        <ObjectField />
        <PastedError />
      </search>
      {object ? (
        <>
          <QueryState query={summary}>{() => <Checked input={{ principal, privilege, ...object }} />}</QueryState>
          {hasCode(summary.error, 'NOT_FOUND') && (
            <ButtonLink icon={KeyRound} href={askHref(object, privilege)} className="self-start">
              Request access by name
            </ButtonLink>
          )}
        </>
      ) : (
        <EmptyState icon={ShieldQuestionMark} title="Pick an object, or paste an error">
          A yes comes with every route that gives it, and a no with all that is missing and the smallest fix.
        </EmptyState>
      )}
    </div>
  );
}

/** The text stays out of the URL, since an error may quote a query. */
function PastedError(): ReactNode {
  const { ask } = useAccessQuestion();
  const [text, setText] = useState('');
  const isUnread = text.trim() !== '' && !questionInError(text);
  return (
    <Field
      label="Or paste a Databricks error"
      className="col-span-full"
      error={isUnread ? 'This names no privilege and object. Look for the line with “does not have”.' : null}
    >
      <Textarea
        rows={1}
        spellCheck={false}
        placeholder="User does not have USE SCHEMA on Schema 'sales.curated'"
        className="field-sizing-content max-h-24 resize-none font-mono text-xs/5"
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          const found = questionInError(target.value);
          if (found) ask({ ...found, name: found.name || null });
        }}
      />
    </Field>
  );
}

function Checked({ input }: { input: QueryInput<'check'> & { name: string } }): ReactNode {
  const query = useConsoleQuery('check', input);
  return (
    <QueryState query={query}>
      {(answer) => (
        <>
          <Section title={answer.allowed ? 'Why' : 'Why not'} actions={<CsvLink name="check" input={input} />}>
            <Explanation answer={answer} />
          </Section>
          <Remedies input={input} answer={answer} />
        </>
      )}
    </QueryState>
  );
}
