import type { FactRow, Named } from '@/lib/commands/import/rows';
import { fail } from '@/lib/evaluator/errors';
import { isEmpty, keywordIn, nameInCells, namesPrivilege, principalIn, type TableKind } from './table-kind';
import {
  CATALOG_KEYS,
  rivalKeys,
  ROUTINE_KEYS,
  SCHEMA_KEYS,
  SPECIFIC_KEYS,
  TABLE_KEYS,
  VOLUME_KEYS,
} from './view-keys';

const ANCESTORS = ['METASTORE', 'CATALOG', 'SCHEMA'];

/** The ancestor that `inherited_from` gives by its kind or its name. Undefined for a direct grant. */
function ancestorIn(cell: string, { kind, name }: Named): Named | undefined {
  const word = cell.toUpperCase();
  if (word === '' || word === 'NULL' || word === 'NONE') return undefined;
  const parts = kind === 'METASTORE' ? [] : name.split('.');
  const ancestors = parts.map((_, depth) => ({
    kind: ANCESTORS[depth] as string,
    name: parts.slice(0, depth).join('.'),
  }));
  return (
    ancestors.find((ancestor) => ancestor.kind === word) ??
    ancestors.find((ancestor) => ancestor.name === cell.toLowerCase().replaceAll('`', '')) ??
    fail('INVALID', `The column inherited_from takes NONE, or what holds this object, unlike '${cell.slice(0, 255)}'.`)
  );
}

function credentialKind(purpose: string): string {
  if (isEmpty(purpose)) return 'CREDENTIAL';
  const word = keywordIn(purpose, 'purpose');
  if (word === 'STORAGE' || word === 'SERVICE') return `${word} CREDENTIAL`;
  return fail('INVALID', `The column purpose takes STORAGE or SERVICE, unlike '${word}'.`);
}

function privilegeView(view: string, viewKind: string, keys: readonly string[]): TableKind {
  // Without that column, a container's grant would be taken for one on each object in it.
  const inherits = keys.length > 1;
  return {
    title: `${view}_privileges`,
    columns: [...keys, 'grantee', 'privilege_type', ...(inherits ? ['inherited_from'] : [])].map((name) => [name]),
    optional: inherits ? [] : [['inherited_from'], ['purpose']],
    without: rivalKeys(keys),
    factsOf(cells, { file, line }): FactRow[] {
      const [holder = '', action = '', inheritedFrom = '', purpose = ''] = cells.slice(keys.length);
      const kind = viewKind === 'CREDENTIAL' ? credentialKind(purpose) : viewKind;
      const name = kind === 'METASTORE' ? (cells[0] as string).toLowerCase() : nameInCells(cells, keys);
      const grantee = principalIn(holder, 'grantee');
      const privilege = keywordIn(action, 'privilege_type');
      const ancestor = ancestorIn(inheritedFrom, { kind, name });
      if (!ancestor) return [{ type: 'grant', file, line, kind, name, grantee, privilege, covers: 'grants' }];
      return [
        { type: 'grant', file, line, kind: ancestor.kind, name: ancestor.name, grantee, privilege },
        // An inherited privilege does not tell which kind of credential to make.
        kind === 'CREDENTIAL'
          ? { type: 'cover', file, line, kind, name }
          : { type: 'object', file, line, kind, name, covers: 'grants' },
      ];
    },
    looksLikeRow: (cells) => namesPrivilege(cells[keys.length + 1] ?? ''),
  };
}

export const PRIVILEGE_VIEWS: readonly TableKind[] = [
  privilegeView('table', 'TABLE', TABLE_KEYS),
  privilegeView('schema', 'SCHEMA', SCHEMA_KEYS),
  privilegeView('catalog', 'CATALOG', CATALOG_KEYS),
  privilegeView('volume', 'VOLUME', VOLUME_KEYS),
  privilegeView('routine', 'FUNCTION', SPECIFIC_KEYS),
  privilegeView('routine', 'FUNCTION', ROUTINE_KEYS),
  privilegeView('external_location', 'EXTERNAL LOCATION', ['external_location_name']),
  privilegeView('connection', 'CONNECTION', ['connection_name']),
  privilegeView('credential', 'CREDENTIAL', ['credential_name']),
  privilegeView('storage_credential', 'STORAGE CREDENTIAL', ['storage_credential_name']),
  privilegeView('metastore', 'METASTORE', ['metastore_id']),
];
