'use client';

import type { ReactNode } from 'react';
import { Warnings } from '@/components/access/impact';
import { useSession } from '@/components/data/session';
import { Segmented } from '@/components/objects/segmented';
import { PrivilegePicker } from '@/components/permissions/privilege-picker';
import { PrincipalPicker } from '@/components/search/pickers';
import { Field, Select, Textarea } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { QueryState } from '@/components/ui/query-state';
import { listInWords } from '@/lib/evaluator/words';
import type { RequestDraft } from '@/lib/requests/form';
import type { RequestOptions } from '@/lib/requests/options';
import { DurationField } from './duration-field';
import { BY_NAME, Parts } from './parts';
import { holdsItAll, type RequestForm } from './use-request-form';

const FOR_WHOM = [
  { value: 'USER', label: 'Me' },
  { value: 'GROUP', label: 'My group' },
  { value: 'SERVICE PRINCIPAL', label: 'Service principal' },
] as const;

type Props = { form: RequestForm };

/** The request form, for a dialog or a page to put its own button under. */
export function RequestFields({ form, focusesReason }: Props & { focusesReason?: boolean }): ReactNode {
  const { values, change, durations, duration, draft, groups, group } = form;
  return (
    <>
      <QueryState query={form.options}>{(options) => <Privileges form={form} options={options} />}</QueryState>
      <Field label="Reason">
        <Textarea
          required
          autoFocus={focusesReason}
          rows={2}
          maxLength={2000}
          placeholder="What is it needed for?"
          value={values.reason}
          onChange={(event) => change({ reason: event.target.value })}
        />
      </Field>
      <div className="grid items-start gap-4 sm:grid-cols-2">
        <Beneficiary form={form} />
        {!group && (
          <DurationField
            durations={durations}
            value={duration.key}
            until={duration.until}
            onChange={(key) => change({ duration: key })}
          />
        )}
      </div>
      {draft && <QueryState query={draft}>{(data) => <Outlook form={form} draft={data} />}</QueryState>}
      {draft && groups.length > 0 && (
        <Field label="Or join a group" hint="A membership has no end date, and an account admin decides it.">
          <Select value={group ?? ''} onChange={(event) => change({ group: event.target.value })}>
            <option value="">No, ask for the grants</option>
            {groups.map((name) => (
              <option key={name} value={name}>
                Ask to join {name}
              </option>
            ))}
          </Select>
        </Field>
      )}
    </>
  );
}

function Privileges({ form, options: { askable, presets } }: Props & { options: RequestOptions }): ReactNode {
  const { privileges, values, change } = form;
  if (askable.length === 0) return <Notice>There is no privilege to ask for on this kind of object.</Notice>;
  const passedOver = (values.privileges ?? []).filter((word) => !privileges.some((privilege) => privilege === word));
  return (
    <>
      <PrivilegePicker
        offered={askable}
        presets={presets}
        value={privileges}
        onChange={(picked) => change({ privileges: picked })}
        folded={presets.length > 0}
      />
      {passedOver.length > 0 && <Notice tone="warn">{listInWords(passedOver)} cannot be asked for on this.</Notice>}
    </>
  );
}

function Beneficiary({ form: { values, change } }: Props): ReactNode {
  const { name } = useSession();
  const { forKind, beneficiary } = values;
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <span aria-hidden className="font-medium">
        For whom
      </span>
      <Segmented
        label="For whom"
        options={FOR_WHOM}
        value={forKind}
        onChange={(kind) => change({ forKind: kind, beneficiary: null })}
      />
      {forKind !== 'USER' && (
        <PrincipalPicker
          key={forKind}
          single
          hideLabel
          label={forKind === 'GROUP' ? 'Group' : 'Service principal'}
          kind={forKind}
          groupsOf={forKind === 'GROUP' ? name : undefined}
          value={beneficiary ? [beneficiary] : []}
          onChange={([picked]) => change({ beneficiary: picked ?? null })}
        />
      )}
    </div>
  );
}

/** What sending it would set going. */
function Outlook({ form, draft }: Props & { draft: RequestDraft }): ReactNode {
  const other = form.values.beneficiary?.name;
  const asked = listInWords(form.privileges);
  if (!draft.known) {
    return (
      <Notice>
        You are asking for {asked}.{' '}
        {form.options.data?.visible
          ? `You may not see what ${other} holds here, so what is missing is shown only to those who decide.`
          : BY_NAME}
      </Notice>
    );
  }
  const missing = other ? `What ${other} is missing` : 'What you are missing';
  return (
    <>
      {holdsItAll(draft) ? (
        <Notice tone="ok">
          {other ? `${other} already holds` : 'You already hold'} {asked}
          {form.duration.until !== undefined && ' for all of that time'}.
        </Notice>
      ) : (
        <section className="flex flex-col gap-1.5">
          <h2 className="font-medium wrap-anywhere">{draft.joining ? 'In place of the grants' : missing}</h2>
          <Parts routing={draft} />
          {draft.twoApprovers && (
            <p className="text-xs text-muted">The policy here takes two different approvers for each part.</p>
          )}
        </section>
      )}
      <Warnings warnings={draft.obstacles.map((obstacle) => ({ message: `${obstacle} No grant changes that.` }))} />
    </>
  );
}
