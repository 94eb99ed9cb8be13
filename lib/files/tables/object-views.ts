import { MAX_TEXT_LENGTH } from '@/lib/commands/details';
import type { ObjectRow } from '@/lib/commands/import/rows';
import { fail } from '@/lib/evaluator/errors';
import { MAX_NAME_LENGTH } from '@/lib/evaluator/names';
import { normalPath } from '@/lib/evaluator/paths';
import { filled, given, isEmpty, keywordIn, nameInCells, principalIn, unquoted, type TableKind } from './table-kind';
import {
  CATALOG_KEYS,
  rivalKeys,
  ROUTINE_KEYS,
  SCHEMA_KEYS,
  SPECIFIC_KEYS,
  TABLE_KEYS,
  VOLUME_KEYS,
} from './view-keys';

type Sort = Pick<ObjectRow, 'kind' | 'subtype'>;

/** Databricks gives this as the owner of what it made itself. It is no principal. */
const SYSTEM_USER = 'System user';

const TABLE_TYPES: Readonly<Record<string, Sort>> = {
  MANAGED: { kind: 'TABLE', subtype: 'MANAGED' },
  'MANAGED SHALLOW CLONE': { kind: 'TABLE', subtype: 'MANAGED' },
  EXTERNAL: { kind: 'TABLE', subtype: 'EXTERNAL' },
  'EXTERNAL SHALLOW CLONE': { kind: 'TABLE', subtype: 'EXTERNAL' },
  FOREIGN: { kind: 'TABLE', subtype: 'FOREIGN' },
  'STREAMING TABLE': { kind: 'TABLE', subtype: 'STREAMING' },
  ONLINE: { kind: 'TABLE', subtype: 'ONLINE' },
  FEATURE: { kind: 'TABLE', subtype: 'FEATURE' },
  VIEW: { kind: 'VIEW' },
  'MATERIALIZED VIEW': { kind: 'MATERIALIZED VIEW' },
  'METRIC VIEW': { kind: 'METRIC VIEW' },
};
const VOLUME_TYPES: Readonly<Record<string, Sort>> = {
  MANAGED: { kind: 'VOLUME', subtype: 'MANAGED' },
  EXTERNAL: { kind: 'VOLUME', subtype: 'EXTERNAL' },
};
const ROUTINE_TYPES: Readonly<Record<string, Sort>> = { PROCEDURE: { kind: 'PROCEDURE' }, MODEL: { kind: 'MODEL' } };

function textIn(cell: string, column: string, maxLength = MAX_TEXT_LENGTH): string | undefined {
  if (cell.length > maxLength) fail('INVALID', `The column ${column} takes up to ${maxLength} characters.`);
  return given(cell);
}

function looksLikeNames(cells: readonly string[]): boolean {
  return cells.every((cell) => /^[\p{L}\p{N}_`@.-]+$/u.test(cell));
}

interface ObjectView {
  view: string;
  /** Also that of an object whose type is not given, or is one that we do not know. */
  kind: string;
  keys: readonly string[];
  /** What its own columns start with: `table` for `table_owner` and `table_type`. */
  prefix: string;
  types?: Readonly<Record<string, Sort>>;
}

/** It is known by its type where it has one, and otherwise by its owner. */
function objectView({ view, kind: broadKind, keys, prefix, types }: ObjectView): TableKind {
  const [ownerColumn, typeColumn] = [`${prefix}_owner`, `${prefix}_type`];
  return {
    title: view,
    columns: [...keys, types ? typeColumn : ownerColumn].map((name) => [name]),
    optional: types
      ? [[ownerColumn], ['comment'], ['storage_path', 'storage_location'], ['security_type']]
      : [['comment']],
    without: [...rivalKeys(keys), 'grantee', 'privilege_type', 'column_name'],
    factsOf(cells, { file, line }) {
      const [owner = '', comment = '', storage = '', security = ''] = cells.slice(keys.length + (types ? 1 : 0));
      const type = cells[keys.length] as string;
      const { kind, subtype }: Sort = (!isEmpty(type) && types?.[keywordIn(type, typeColumn)]) || { kind: broadKind };
      const row: ObjectRow = {
        type: 'object',
        file,
        line,
        kind,
        name: nameInCells(cells, keys),
        subtype: kind === 'PROCEDURE' && given(security) ? keywordIn(security, 'security_type') : subtype,
        owner: isEmpty(owner) || owner === SYSTEM_USER ? undefined : principalIn(owner, ownerColumn),
        comment: textIn(comment, 'comment'),
        path: (subtype === 'EXTERNAL' && normalPath(storage)) || undefined,
        covers: 'siblings',
      };
      return [row];
    },
    looksLikeRow: (cells) => looksLikeNames(cells.slice(0, keys.length + 1)),
  };
}

const COLUMNS: TableKind = {
  title: 'columns',
  columns: [...TABLE_KEYS, 'column_name'].map((name) => [name]),
  optional: [['ordinal_position'], ['full_data_type'], ['data_type'], ['comment']],
  // The views of masks, tags and keys have the same first columns, and say what an import would not keep.
  without: ['grantee', 'privilege_type', 'mask_name', 'tag_name', 'constraint_name'],
  factsOf(cells, { file, line }) {
    const [own = '', position = '', fullType = '', type = '', remark = ''] = cells.slice(TABLE_KEYS.length);
    if (!isEmpty(position) && !Number.isInteger(Number(position)))
      fail('INVALID', `The column ordinal_position takes a whole number, unlike '${position.slice(0, 255)}'.`);
    const comment = textIn(remark, 'comment');
    const column = {
      // A column may well be named null.
      name: textIn(unquoted(own), 'column_name', MAX_NAME_LENGTH) ?? (own || filled(own, 'column_name')),
      type: textIn(fullType, 'full_data_type') ?? textIn(type, 'data_type') ?? '',
      ...(comment && { comment }),
    };
    const name = nameInCells(cells, TABLE_KEYS);
    return [{ type: 'column', file, line, kind: 'TABLE', name, column, position: Number(given(position) ?? 0) }];
  },
  looksLikeRow: (cells) => looksLikeNames(cells.slice(0, TABLE_KEYS.length + 1)),
};

export const OBJECT_VIEWS: readonly TableKind[] = [
  objectView({ view: 'tables', kind: 'TABLE', keys: TABLE_KEYS, prefix: 'table', types: TABLE_TYPES }),
  COLUMNS,
  objectView({ view: 'schemata', kind: 'SCHEMA', keys: SCHEMA_KEYS, prefix: 'schema' }),
  objectView({ view: 'catalogs', kind: 'CATALOG', keys: CATALOG_KEYS, prefix: 'catalog' }),
  objectView({ view: 'volumes', kind: 'VOLUME', keys: VOLUME_KEYS, prefix: 'volume', types: VOLUME_TYPES }),
  ...[SPECIFIC_KEYS, ROUTINE_KEYS].map((keys) =>
    objectView({ view: 'routines', kind: 'FUNCTION', keys, prefix: 'routine', types: ROUTINE_TYPES }),
  ),
];
