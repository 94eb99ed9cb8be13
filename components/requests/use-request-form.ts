'use client';

import type { UseQueryResult } from '@tanstack/react-query';
import { useState } from 'react';
import { sendRequest } from '@/app/actions/requests';
import { plainRef } from '@/components/data/hrefs';
import { useAction } from '@/components/data/mutations';
import { useConsoleQuery } from '@/components/data/queries';
import { useSettled } from '@/components/data/url-state';
import type { PickedPrincipal } from '@/components/search/pickers';
import type { Submit } from '@/components/ui/dialog';
import type { PrincipalKind } from '@/lib/evaluator/facts';
import type { ObjectRef } from '@/lib/evaluator/names';
import type { Privilege } from '@/lib/evaluator/privileges';
import type { RequestDraft } from '@/lib/requests/form';
import type { RequestOptions } from '@/lib/requests/options';
import type { AccessRequest } from '@/lib/requests/view';
import { type Duration, durationsToAsk } from './durations';

interface Values {
  /** Those that do not apply to the object are passed over. Null stands for its first preset. */
  privileges: readonly string[] | null;
  reason: string;
  /** `USER` is oneself. */
  forKind: PrincipalKind;
  beneficiary: PickedPrincipal | null;
  duration: string;
  /** To join in place of the grants. */
  group: string;
}

/** What the form starts with. `heldUntil` is the end of the access that is being extended. */
export type Start = Partial<Values> & { heldUntil?: number };

export interface RequestForm {
  values: Values;
  change: (values: Partial<Values>) => void;
  options: UseQueryResult<RequestOptions>;
  privileges: Privilege[];
  durations: Duration[];
  duration: Duration;
  /** Null until enough is filled in to ask what is missing. */
  draft: UseQueryResult<RequestDraft> | null;
  groups: string[];
  group: string | undefined;
  error: Error | null;
  submit: Submit;
}

const BLANK: Values = { privileges: null, reason: '', forKind: 'USER', beneficiary: null, duration: '', group: '' };

export function holdsItAll({ known, grants, joining }: RequestDraft): boolean {
  return known && grants.length === 0 && joining === null;
}

/** The state of the one request form. It never asks for the object itself, which the caller may not see. */
export function useRequestForm(object: ObjectRef, start: Start, onSent: (request: AccessRequest) => void): RequestForm {
  const [values, setValues] = useState<Values>({ ...BLANK, ...start });
  const ref = { ...plainRef(object), name: useSettled(object.name, 250) };
  const options = useConsoleQuery('requestOptions', ref, { keepPrevious: true });
  const { askable = [], presets = [], now = 0, maxDays = null, problem } = options.data ?? {};
  const isBehind = ref.name !== object.name || options.isPending || options.isPlaceholderData;

  const wanted = values.privileges ?? presets[0]?.privileges ?? [];
  const privileges = askable.filter((privilege) => wanted.includes(privilege));
  const durations = durationsToAsk(now, maxDays, start.heldUntil);
  const longest = durations.at(-1) as Duration;
  const duration = durations.find(({ key }) => key === values.duration) ?? longest;
  const incomplete =
    options.error?.message ??
    (problem && (ref.name ? problem : 'Give the full name of the object.')) ??
    (privileges.length === 0 ? 'Pick at least one privilege.' : null) ??
    (values.forKind !== 'USER' && !values.beneficiary ? `Pick the ${values.forKind.toLowerCase()}.` : null);

  const enabled = !incomplete && !isBehind;
  const asked = { ...ref, privileges, principal: values.beneficiary?.name };
  const toGrant = { ...asked, until: duration.until };
  const granting = useConsoleQuery('requestDraft', toGrant, { enabled });
  const groups = granting.data?.groups ?? [];
  const group = groups.find((name) => name === values.group);
  const wish = group ? { ...asked, group } : toGrant;
  const draft = useConsoleQuery('requestDraft', wish, { enabled });

  const send = useAction(sendRequest, { onSuccess: onSent });
  const isHeld = draft.data && holdsItAll(draft.data);
  return {
    values,
    change(changed) {
      if (send.isError) send.reset();
      setValues({ ...values, ...changed });
    },
    options,
    privileges,
    durations,
    duration,
    draft: incomplete ? null : draft,
    groups,
    group,
    error: send.error,
    submit: {
      label: 'Send request',
      onSubmit: () => send.mutate({ ...wish, reason: values.reason }),
      busy: send.isPending,
      // Until the draft is back, it is not known whether the chosen group is still a way in.
      waiting: isBehind || (enabled && values.group !== '' && draft.isPending),
      refusal: incomplete ?? (isHeld ? 'There is nothing to ask for.' : (draft.data?.problem ?? null)),
    },
  };
}
