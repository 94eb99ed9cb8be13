'use client';

import type { ReactNode } from 'react';
import { requestHref } from '@/components/activity/hrefs';
import type { ObjectDialogProps } from '@/components/catalog/object-dialog';
import { useNavigate } from '@/components/data/workspace';
import { Dialog } from '@/components/ui/dialog';
import { toast } from '@/components/ui/toast';
import { inWords } from '@/lib/evaluator/names';
import { RequestFields } from './request-fields';
import { useRequestForm } from './use-request-form';

/** `subject` is a privilege to start with. */
export function RequestDialog({ object, subject, onClose }: ObjectDialogProps): ReactNode {
  const navigate = useNavigate();
  const form = useRequestForm(object, { privileges: subject ? [subject] : null }, ({ id }) => {
    toast.success('Request sent', { action: { label: 'View', onClick: () => navigate(requestHref(id)) } });
    onClose();
  });
  return (
    <Dialog title={`Request access to ${inWords(object)}`} onClose={onClose} error={form.error} submit={form.submit}>
      <RequestFields form={form} />
    </Dialog>
  );
}
