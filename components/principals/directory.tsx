'use client';

import { ChevronDown, Plus } from 'lucide-react';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import type { ComponentProps, ReactNode } from 'react';
import { usePasswordsOffered } from '@/components/auth/passwords-offered';
import { CsvLink } from '@/components/data/csv-link';
import { withParams } from '@/components/data/hrefs';
import { useConsoleQuery, usePagedQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { useDialog, useFilter } from '@/components/data/url-state';
import { useNavigate } from '@/components/data/workspace';
import { TextDialog } from '@/components/objects/dialogs/text-dialog';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { FilterInput, Select } from '@/components/ui/field';
import { counted, sentenceCase } from '@/components/ui/format';
import { KindIcon } from '@/components/ui/icons';
import { Menu, MenuItem } from '@/components/ui/menu';
import { Page, PageHeader } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Tabs } from '@/components/ui/tabs';
import { Toolbar } from '@/components/ui/toolbar';
import { PRINCIPAL_KINDS, type PrincipalKind } from '@/lib/evaluator/facts';
import type { Standing } from '@/lib/principals/list';
import { principalHref } from './principal-href';
import { PrincipalTable } from './principal-table';

type Form = Pick<ComponentProps<typeof TextDialog>, 'label' | 'description' | 'hint' | 'placeholder' | 'whole'>;

const FORMS: Record<PrincipalKind, Form> = {
  USER: {
    label: 'E-mail',
    description: 'A person, known by the address that they sign in with.',
    placeholder: 'name@example.com',
    whole: /@./,
  },
  'SERVICE PRINCIPAL': {
    label: 'Application id',
    description: 'An identity for a job or tool, which calls the API with a token.',
    hint: 'Or any name that no other principal has.',
  },
  GROUP: {
    label: 'Name',
    description: 'What is granted to a group counts for all its members, at any depth.',
    hint: 'It keeps its case.',
  },
};

export function Directory(): ReactNode {
  const tabs = PRINCIPAL_KINDS.map((kind) => ({
    id: `${kind.toLowerCase().replace(' ', '-')}s`,
    label: `${sentenceCase(kind)}s`,
    content: <PrincipalList kind={kind} />,
  }));
  return (
    <Page>
      <PageHeader
        title="Principals"
        description="The users, service principals and groups that privileges are granted to."
        actions={<CreatePrincipal />}
      />
      <Tabs label="Kinds of principal" tabs={[{ id: 'all', label: 'All', content: <PrincipalList /> }, ...tabs]} />
    </Page>
  );
}

const STANDINGS: Record<Standing, string> = {
  'account-admins': 'Account admins',
  deactivated: 'Deactivated',
  'members-unknown': 'Members never imported',
};
const ONLY = parseAsStringLiteral(Object.keys(STANDINGS) as Standing[]).withOptions({ history: 'push' });

function PrincipalList({ kind }: { kind?: PrincipalKind }): ReactNode {
  const { seesDirectory } = useSession();
  const filter = useFilter();
  const [only, setOnly] = useQueryState('only', ONLY);
  const input = { kind, only: only ?? undefined, filter: filter.text };
  const query = usePagedQuery('principals', input, { keepPrevious: true });
  const noun = kind?.toLowerCase() ?? 'principal';
  return (
    <div className="flex flex-col gap-3">
      <Toolbar
        count={query.isSuccess && counted(query.data.total, noun)}
        actions={<CsvLink name="principals" input={input} />}
      >
        <FilterInput label={`Search ${noun}s`} {...filter.input} />
        <Select
          aria-label="Standing"
          className="w-52"
          value={only ?? ''}
          onChange={({ target }) => void setOnly(ONLY.parse(target.value))}
        >
          <option value="">Any standing</option>
          {Object.entries(STANDINGS).map(([value, label]) => (
            <option key={value} value={value} disabled={value === 'account-admins' && !seesDirectory}>
              {label}
            </option>
          ))}
        </Select>
      </Toolbar>
      <QueryState
        query={query}
        filter={filter.text || (only ? STANDINGS[only] : '')}
        empty={<EmptyState title={`No ${noun}s yet`}>An account admin can create one.</EmptyState>}
      >
        {({ items }) => <PrincipalTable label={sentenceCase(`${noun}s`)} items={items} />}
      </QueryState>
    </div>
  );
}

function CreatePrincipal(): ReactNode {
  const navigate = useNavigate();
  const refusal = useConsoleQuery('principals', { limit: 1 }).data?.refusalToCreate;
  const invites = usePasswordsOffered();
  const dialog = useDialog('create');
  const kind = dialog.isOpen && PRINCIPAL_KINDS.find((each) => each === dialog.subject);
  if (refusal) {
    return (
      <Button icon={Plus} refusal={refusal}>
        Create
      </Button>
    );
  }
  return (
    <>
      <Menu
        trigger={
          <Button variant="primary" icon={Plus}>
            Create
            <ChevronDown aria-hidden className="-mr-1" />
          </Button>
        }
      >
        {PRINCIPAL_KINDS.map((each) => (
          <MenuItem key={each} icon={<KindIcon kind={each} />} refusal={null} onSelect={() => dialog.open(each)}>
            {sentenceCase(each)}
          </MenuItem>
        ))}
      </Menu>
      {kind && (
        <TextDialog
          {...FORMS[kind]}
          title={`Create ${kind.toLowerCase()}`}
          action="Create"
          impact
          success={`${sentenceCase(kind)} created`}
          commandFor={(name) => ({ type: 'createPrincipal', kind, name })}
          onDone={(name) =>
            navigate(withParams(principalHref(name), { dialog: invites && kind === 'USER' ? 'invite' : null }), {
              replace: true,
            })
          }
          onClose={dialog.close}
        />
      )}
    </>
  );
}
