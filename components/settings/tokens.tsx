'use client';

import { useInfiniteQuery } from '@tanstack/react-query';
import { KeyRound, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { createToken, listTokens, revokeToken } from '@/app/actions/auth';
import { useAction, valueOf } from '@/components/data/mutations';
import { useDialog } from '@/components/data/url-state';
import { ActionsHead } from '@/components/ui/action-cells';
import { Button } from '@/components/ui/button';
import { Badge } from '@/components/ui/chip';
import { Confirm, Dialog } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { Field, Input, Select } from '@/components/ui/field';
import { counted, sentenceCase } from '@/components/ui/format';
import { Section } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { DEFAULT_TOKEN_DAYS, MAX_TOKEN_DAYS } from '@/lib/auth/inputs';
import type { TokenSummary } from '@/lib/auth/tokens';
import { ShownOnce } from './shown-once';

const LIFETIMES = [1, 7, 30, DEFAULT_TOKEN_DAYS, 365, MAX_TOKEN_DAYS];

interface TokensProps {
  /** Whoever is signed in, when absent. */
  principal?: string;
  /** Why the caller may not make one. */
  refusal?: string | null;
}

export function Tokens({ principal, refusal }: TokensProps): ReactNode {
  const query = useInfiniteQuery({
    queryKey: ['tokens', principal],
    queryFn: ({ pageParam }) => valueOf(listTokens({ principal, cursor: pageParam })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => ({ items: pages.flatMap(({ items }) => items) }),
  });
  const create = useDialog('create-token');
  const revoke = useDialog('revoke-token');
  const doomed = revoke.isOpen && query.data?.items.find(({ id }) => id === revoke.subject);
  const empty = (
    <EmptyState icon={KeyRound} title="No tokens">
      Create one for a script or tool that calls the API.
    </EmptyState>
  );
  return (
    <Section
      title="API tokens"
      description={`A token can do all that ${principal ?? 'you'} can.`}
      actions={
        <Button icon={Plus} refusal={refusal} onClick={() => create.open()}>
          Create token
        </Button>
      }
    >
      <QueryState query={query} empty={empty}>
        {({ items }) => (
          <Table
            fixed
            wide
            label="API tokens"
            head={
              <>
                <Th>Purpose</Th>
                <Th className="w-24">Status</Th>
                <Th className="w-1/3">Created</Th>
                <Th className="w-32">Expires</Th>
                <ActionsHead className="w-24" />
              </>
            }
          >
            {items.map(({ id, label, status, createdAt, createdBy, expiresAt }) => (
              <Tr key={id}>
                <Td className="wrap-anywhere">{label}</Td>
                <Td>
                  <Badge tone={status === 'active' ? 'accent' : 'muted'}>{sentenceCase(status)}</Badge>
                </Td>
                <Td className="truncate text-muted">
                  <Time at={createdAt} dateOnly /> by {createdBy}
                </Td>
                <Td className="text-muted">
                  <Time at={expiresAt} dateOnly />
                </Td>
                <Td className="py-1 text-right">
                  {status === 'active' && (
                    <Button size="sm" aria-label={`Revoke ${label}`} refusal={null} onClick={() => revoke.open(id)}>
                      Revoke
                    </Button>
                  )}
                </Td>
              </Tr>
            ))}
          </Table>
        )}
      </QueryState>
      {create.isOpen && <CreateToken principal={principal} onClose={create.close} />}
      {doomed && <RevokeToken token={doomed} onClose={revoke.close} />}
    </Section>
  );
}

function CreateToken({ principal, onClose }: { principal?: string; onClose: () => void }): ReactNode {
  const [label, setLabel] = useState('');
  const [days, setDays] = useState(DEFAULT_TOKEN_DAYS);
  const { data, error, isPending, mutate } = useAction(createToken);
  if (data) {
    return (
      <ShownOnce title="Your new token" label="token" secret={data.token} expiresAt={data.expiresAt} onClose={onClose}>
        Send it in the header <code className="font-mono text-xs">Authorization: Bearer TOKEN</code>.
      </ShownOnce>
    );
  }
  return (
    <Dialog
      title={principal ? `Create a token for ${principal}` : 'Create a token'}
      size="sm"
      error={error}
      submit={{ label: 'Create', onSubmit: () => mutate({ principal, label, days }), busy: isPending }}
      onClose={onClose}
    >
      <Field label="Purpose" hint="So that you know later what revoking it would stop.">
        <Input required maxLength={255} value={label} onChange={(event) => setLabel(event.target.value)} />
      </Field>
      <Field label="Expires after">
        <Select value={days} onChange={(event) => setDays(Number(event.target.value))}>
          {LIFETIMES.map((lifetime) => (
            <option key={lifetime} value={lifetime}>
              {counted(lifetime, 'day')}
            </option>
          ))}
        </Select>
      </Field>
    </Dialog>
  );
}

function RevokeToken({ token, onClose }: { token: TokenSummary; onClose: () => void }): ReactNode {
  const { error, isPending, mutate } = useAction(revokeToken, { success: 'Token revoked', onSuccess: onClose });
  return (
    <Confirm
      title={`Revoke “${token.label}”`}
      description="Whatever uses this token stops working at once. This cannot be undone."
      size="sm"
      action="Revoke"
      busy={isPending}
      error={error}
      onConfirm={() => mutate({ id: token.id })}
      onClose={onClose}
    />
  );
}
