'use client';

import { CalendarPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { cancelRequest } from '@/app/actions/requests';
import { useAction } from '@/components/data/mutations';
import { useSession } from '@/components/data/session';
import { useDialog } from '@/components/data/url-state';
import { Button, ButtonLink, type ButtonProps } from '@/components/ui/button';
import { extendHref } from './hrefs';
import type { RequestProps } from './summary';

/** What the viewer can do about a request as it stands. The page holds the `<DecisionDialogs>`. */
export function RequestActions({ request, size }: RequestProps & Pick<ButtonProps, 'size'>): ReactNode {
  const { id, status, requester, beneficiary, until, revision, refusals } = request;
  const { name } = useSession();
  const [approve, deny] = [useDialog('approve'), useDialog('deny')];
  const cancel = useAction(cancelRequest, { success: 'Request cancelled', toastError: true });

  if (status !== 'pending' && !(status === 'waiting' && requester === name)) {
    const isExtendable = revision !== null && until !== null && [requester, beneficiary].includes(name);
    return (
      isExtendable && (
        <ButtonLink size={size} icon={CalendarPlus} href={extendHref(id)}>
          Ask to extend
        </ButtonLink>
      )
    );
  }
  if (requester === name) {
    return (
      <Button size={size} refusal={refusals.cancel} busy={cancel.isPending} onClick={() => cancel.mutate({ id })}>
        Cancel request
      </Button>
    );
  }
  return (
    <>
      <Button size={size} refusal={refusals.deny} onClick={() => deny.open(id)}>
        Deny
      </Button>
      <Button size={size} variant="primary" refusal={refusals.approve} onClick={() => approve.open(id)}>
        Approve
      </Button>
    </>
  );
}
