'use client';

import { Download, Lock, SearchX } from 'lucide-react';
import { parseAsString, parseAsStringLiteral, useQueryStates } from 'nuqs';
import type { ReactNode } from 'react';
import { CsvLink } from '@/components/data/csv-link';
import { usePagedQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { PrincipalByName } from '@/components/search/pickers';
import { Button, ButtonAnchor } from '@/components/ui/button';
import { Badge } from '@/components/ui/chip';
import { EmptyState } from '@/components/ui/empty-state';
import { Field, Select } from '@/components/ui/field';
import { sentenceCase } from '@/components/ui/format';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import type { ListedEvent } from '@/lib/audit/security-events';
import { DOOR_NAMES } from '@/lib/history/doors';
import { EVENT_KINDS } from '@/lib/store/security-events';

const PARAMS = { event: parseAsStringLiteral(EVENT_KINDS), actor: parseAsString };

export function Audit(): ReactNode {
  const { accountAdmin, metastoreAdmin } = useSession();
  return accountAdmin || metastoreAdmin ? (
    <AdminsAudit />
  ) : (
    <EmptyState icon={Lock} title="For admins">
      An account admin or the metastore admin can read sign-ins, changes to credentials and refused writes here.
    </EmptyState>
  );
}

function AdminsAudit(): ReactNode {
  const [{ event, actor }, setFilters] = useQueryStates(PARAMS, { history: 'push' });
  const input = { event: event ?? undefined, actor: actor ?? undefined };
  const query = usePagedQuery('securityEvents', input, { keepPrevious: true });
  return (
    <div className="flex flex-col gap-6">
      <Section
        title="Change log"
        description="Every revision as JSON Lines, with the hashes that let you check it elsewhere."
        actions={query.data && <ExportLog refusal={query.data.refusalToExportLog} />}
      >
        {null}
      </Section>
      <Section
        title="Security events"
        description="Sign-ins, changes to credentials and refused writes, newest first."
        actions={<CsvLink name="securityEvents" input={input} />}
      >
        <search aria-label="Filters" className="grid gap-3 sm:grid-cols-3">
          <PrincipalByName
            label="Who"
            placeholder="Anyone"
            name={actor}
            onChange={(picked) => void setFilters({ actor: picked })}
          />
          <Field label="Event">
            <Select
              value={event ?? ''}
              onChange={({ target }) => void setFilters({ event: PARAMS.event.parse(target.value) })}
            >
              <option value="">Any</option>
              {EVENT_KINDS.map((kind) => (
                <option key={kind} value={kind}>
                  {sentenceCase(kind)}
                </option>
              ))}
            </Select>
          </Field>
        </search>
        {query.data?.limited && (
          <Notice>
            Refused writes show only their code, since their words could name objects that you do not see.
          </Notice>
        )}
        <QueryState query={query} empty={<EmptyState icon={SearchX} title="No such event is on record" />}>
          {({ items }) => <Events events={items} />}
        </QueryState>
      </Section>
    </div>
  );
}

/** A link, so that the browser writes it to disk as it comes, however long it is. */
function ExportLog({ refusal }: { refusal: string | null }): ReactNode {
  return refusal ? (
    <Button icon={Download} refusal={refusal}>
      Export log
    </Button>
  ) : (
    <ButtonAnchor href="/api/console/log" download>
      <Download aria-hidden />
      Export log
    </ButtonAnchor>
  );
}

function Events({ events }: { events: readonly ListedEvent[] }): ReactNode {
  const head = ['When', 'Event', 'Who', 'Through', 'Address', 'Detail'].map((name) => <Th key={name}>{name}</Th>);
  return (
    <Table label="Security events" head={head}>
      {events.map(({ id, at, event, actor, door, address, detail }) => (
        <Tr key={id}>
          <Td className="text-muted">
            <Time at={at} />
          </Td>
          <Td>
            <Badge tone={event.endsWith('refused') ? 'warn' : 'neutral'}>{sentenceCase(event)}</Badge>
          </Td>
          <Td>{actor ?? <span className="text-muted">{door === 'cli' ? 'The operator' : 'Unknown'}</span>}</Td>
          <Td className="whitespace-nowrap text-muted">{DOOR_NAMES[door]}</Td>
          <Td className="font-mono text-xs text-muted">{address}</Td>
          <Td className="w-2/5 wrap-anywhere text-muted">{detail}</Td>
        </Tr>
      ))}
    </Table>
  );
}
