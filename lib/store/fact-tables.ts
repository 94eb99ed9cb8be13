import type { Facts, FactType } from '@/lib/evaluator/facts';

/** `keyword` marks text with few distinct values, of which memory keeps one copy each. */
type ColumnKind = 'plain' | 'boolean' | 'keyword';

export interface FactTable {
  readonly name: string;
  readonly columns: Readonly<Record<string, ColumnKind>>;
}

/** The type makes a new field of a fact an error here until it is listed. */
export const FACT_TABLES: { [Type in FactType]: { name: string; columns: Record<keyof Facts[Type], ColumnKind> } } = {
  principal: {
    name: 'Principal',
    columns: {
      id: 'plain',
      kind: 'keyword',
      name: 'plain',
      active: 'boolean',
      accountAdmin: 'boolean',
      workspaceId: 'plain',
      membersUnknown: 'boolean',
      localOnly: 'boolean',
    },
  },
  membership: { name: 'Membership', columns: { id: 'plain', groupId: 'plain', memberId: 'plain' } },
  workspace: { name: 'Workspace', columns: { id: 'plain', name: 'plain' } },
  securable: {
    name: 'Securable',
    columns: {
      id: 'plain',
      kind: 'keyword',
      subtype: 'keyword',
      parentId: 'plain',
      name: 'plain',
      ownerId: 'plain',
      isolated: 'boolean',
      path: 'plain',
      sourcesUnknown: 'boolean',
      filtered: 'boolean',
    },
  },
  grant: {
    name: 'Grant',
    columns: {
      id: 'plain',
      securableId: 'plain',
      granteeId: 'plain',
      privilege: 'keyword',
      expiresAt: 'plain',
      requestId: 'plain',
    },
  },
  binding: {
    name: 'Binding',
    columns: { id: 'plain', securableId: 'plain', workspaceId: 'plain', readOnly: 'boolean' },
  },
  source: {
    name: 'Source',
    columns: { id: 'plain', securableId: 'plain', privilege: 'keyword', targetId: 'plain', lostName: 'plain' },
  },
  link: { name: 'Link', columns: { id: 'plain', kind: 'keyword', fromId: 'plain', toId: 'plain' } },
  governedTag: { name: 'GovernedTag', columns: { id: 'plain', key: 'plain', allowedValues: 'plain' } },
  detail: { name: 'Detail', columns: { id: 'plain', securableId: 'plain', section: 'plain', value: 'plain' } },
  upstream: { name: 'Upstream', columns: { id: 'plain', url: 'plain', key: 'plain' } },
  gap: {
    name: 'Gap',
    columns: { id: 'plain', securableId: 'plain', part: 'keyword', cause: 'keyword', since: 'plain' },
  },
};

export const FACT_TYPES = Object.keys(FACT_TABLES) as FactType[];
