'use client';

import { type ReactNode, useState } from 'react';
import { sendRequest } from '@/app/actions/requests';
import { Warnings } from '@/components/access/impact';
import type { ObjectDialogProps } from '@/components/catalog/object-dialog';
import { plainRef } from '@/components/data/hrefs';
import { useAction } from '@/components/data/mutations';
import { useConsoleQuery } from '@/components/data/queries';
import { useNavigate } from '@/components/data/workspace';
import { PrivilegePicker } from '@/components/permissions/privilege-picker';
import { Dialog } from '@/components/ui/dialog';
import { Field, Select, Textarea } from '@/components/ui/field';
import { counted } from '@/components/ui/format';
import { Notice } from '@/components/ui/notice';
import { QueryState } from '@/components/ui/query-state';
import { toast } from '@/components/ui/toast';
import { inWords } from '@/lib/evaluator/names';
import type { Privilege } from '@/lib/evaluator/privileges';
import { Approvers, GrantsToMake } from './routing';

const DURATIONS = [1, 7, 30, 90, 365];
const DAY_MS = 24 * 60 * 60 * 1000;

/** `subject` is a privilege to start with. */
export function RequestDialog({ object, subject, onClose }: ObjectDialogProps): ReactNode {
  const navigate = useNavigate();
  const named = object.askable.find((privilege) => privilege === subject);
  const preset = named ? undefined : object.presets[0];
  const [privileges, setPrivileges] = useState<Privilege[]>(named ? [named] : (preset?.privileges ?? []));
  const [reason, setReason] = useState('');
  const [duration, setDuration] = useState<{ days: number; until?: number }>({ days: 0 });
  const wish = { ...plainRef(object), privileges, until: duration.until };
  const draft = useConsoleQuery('requestDraft', wish, { enabled: privileges.length > 0 });
  const send = useAction(sendRequest, {
    onSuccess() {
      toast.success('Request sent', { action: { label: 'View', onClick: () => navigate('/requests?tab=mine') } });
      onClose();
    },
  });
  const hasItAll = draft.data?.grants.length === 0;

  return (
    <Dialog
      title={`Request access to ${inWords(object)}`}
      onClose={onClose}
      error={send.error}
      submit={{
        label: 'Send request',
        onSubmit: () => send.mutate({ ...wish, reason }),
        busy: send.isPending,
        refusal:
          privileges.length === 0 ? 'Pick at least one privilege.' : hasItAll ? 'There is nothing to ask for.' : null,
      }}
    >
      <PrivilegePicker
        offered={object.askable}
        presets={object.presets}
        value={privileges}
        onChange={setPrivileges}
        folded={preset !== undefined}
      />
      {privileges.length > 0 && (
        <QueryState query={draft}>
          {({ grants, approvers, obstacles }) => (
            <>
              {hasItAll ? (
                <Notice>You already hold all of this.</Notice>
              ) : (
                <section className="flex flex-col gap-2 rounded-lg border bg-canvas p-3">
                  <h3 className="font-medium">What you are missing</h3>
                  <GrantsToMake grants={grants} />
                  <Approvers approvers={approvers} />
                </section>
              )}
              <Warnings warnings={obstacles.map((obstacle) => ({ message: `${obstacle} No grant changes that.` }))} />
            </>
          )}
        </QueryState>
      )}
      <Field label="Reason">
        <Textarea
          required
          maxLength={2000}
          placeholder="What do you need it for?"
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        />
      </Field>
      <Field label="For how long" className="sm:w-60">
        <Select
          value={duration.days}
          onChange={(event) => {
            const days = Number(event.target.value);
            setDuration({ days, until: days ? Date.now() + days * DAY_MS : undefined });
          }}
        >
          <option value={0}>With no end</option>
          {DURATIONS.map((days) => (
            <option key={days} value={days}>
              {counted(days, 'day')} from now
            </option>
          ))}
        </Select>
      </Field>
    </Dialog>
  );
}
