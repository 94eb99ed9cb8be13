import fc from 'fast-check';
import { PRINCIPAL_KINDS } from '@/lib/evaluator/facts';
import { KINDS } from '@/lib/evaluator/kinds';
import { PRIVILEGES } from '@/lib/evaluator/privileges';
import { KEYWORDS } from '../keywords';
import { LISTINGS } from '../statements';

const AWKWARD = [
  '`',
  '``',
  "'",
  '"',
  '\\',
  ';',
  '--',
  '/*',
  '*/',
  '${x}',
  '$$',
  ':x',
  '(',
  ')',
  ' ',
  '\n',
  'é',
  '😀',
  '1',
  '-',
];
const keyword = fc
  .constantFrom(...KEYWORDS, 'IDENTIFIER', 'BEGIN', 'END', 'CASE', 'R')
  .map((word) => word.toLowerCase());
const jumble = fc
  .array(fc.constantFrom(...AWKWARD, 'a', 'b_c'), { minLength: 1, maxLength: 4 })
  .map((all) => all.join(''));

const part = fc.oneof(keyword, jumble);
const simple = fc.oneof(part, fc.constantFrom('Ana.Lee@example.com', 'account users', 'Data-Eng'));
const dotted = fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join('.'));
const text = fc.oneof(jumble, fc.string({ unit: 'grapheme' }), fc.constant('\r\n-- COMMAND ----------\n'));
const some = (item) => fc.array(item, { minLength: 1, maxLength: 3 });
const yes = fc.constant(true);

/** Keys that end in a question mark are sometimes left out. Values that are not arbitraries are constants. */
function shape(fields) {
  const entries = Object.entries(fields).map(([key, value]) => [
    key.replace('?', ''),
    value instanceof fc.Arbitrary ? value : fc.constant(value),
  ]);
  const requiredKeys = Object.keys(fields).filter((key) => !key.endsWith('?'));
  return fc.record(Object.fromEntries(entries), { requiredKeys, noNullPrototype: true });
}

const kind = fc.constantFrom(...KINDS.filter((name) => !['METASTORE', 'METRIC VIEW'].includes(name)), 'CREDENTIAL');
const object = shape({ kind, name: dotted });
const table = shape({ kind: 'TABLE', name: dotted });
const securable = fc.oneof(object, fc.constant({ kind: 'METASTORE', name: '' }));
const dataType = fc.constantFrom('INT', 'decimal(10, 2)', 'MAP<STRING, ARRAY<STRUCT<a: INT, comment: STRING>>>');
const column = shape({ name: simple, type: dataType, 'comment?': text, 'mask?': 'a.b.hide USING COLUMNS (x, y)' });
const privileges = some(fc.constantFrom(...PRIVILEGES, 'READ SEMANTIC GRAPH', 'ACT ON BEHALF', 'X-1'));
const principalKind = fc.constantFrom(...PRINCIPAL_KINDS);
const query = {
  definition: "SELECT ';' FROM a.b.c -- why\n WHERE x > 1",
  sources: [{ privilege: 'SELECT', name: 'a.b.c' }],
};
const creating = (fields) =>
  shape({ type: 'create', name: dotted, 'ifNotExists?': yes, 'orReplace?': yes, 'comment?': text, ...fields }).filter(
    ({ ifNotExists, orReplace }) => !(ifNotExists && orReplace),
  );

const create = fc.oneof(
  creating({
    kind: fc.constantFrom('MODEL', 'SHARE', 'RECIPIENT', 'CLEAN ROOM', 'STORAGE CREDENTIAL', 'EXTERNAL METADATA'),
  }),
  creating({ kind: fc.constantFrom('CATALOG', 'SCHEMA', 'VOLUME'), 'path?': text }),
  creating({ kind: 'CATALOG', share: shape({ provider: part, name: part }) }),
  creating({ kind: 'CATALOG', connection: part, 'authorizedPaths?': ['s3://a/b', 's3://c'] }),
  creating({ kind: 'PROVIDER', 'subtype?': 'MARKETPLACE' }),
  creating({ kind: 'EXTERNAL LOCATION', path: text, credential: part }),
  creating({
    kind: 'CONNECTION',
    'credential?': part,
    properties: text.map((value) => [
      { key: 'type', value: 'mysql' },
      { key: 'host', value },
    ]),
  }),
  creating({
    kind: 'TABLE',
    'subtype?': fc.constantFrom('EXTERNAL', 'STREAMING'),
    'columns?': some(column),
    'path?': text,
    'credential?': part,
    'rowFilter?': 'a.b.only ON (x)',
    'sources?': dotted.map((name) => [{ privilege: 'SELECT', name }]),
  }),
  creating({
    kind: fc.constantFrom('TABLE', 'VIEW', 'MATERIALIZED VIEW'),
    'columns?': some(shape({ name: simple, type: '' })),
    ...query,
  }),
  creating({ kind: 'METRIC VIEW', definition: '\nsource: a.b.c\n', sources: query.sources }),
  creating({
    kind: 'FUNCTION',
    definition: `(x INT) RETURNS INT RETURN (${query.definition})`,
    sources: query.sources,
  }),
  creating({
    kind: 'PROCEDURE',
    subtype: fc.constantFrom('DEFINER', 'INVOKER'),
    definition: `(IN x INT) LANGUAGE SQL AS BEGIN ${query.definition}; END`,
    sources: query.sources,
  }),
);

const command = fc.oneof(
  { arbitrary: create, weight: 12 },
  ...[
    {
      type: 'grant',
      object: securable,
      privileges,
      grantee: simple,
      'until?': fc.nat().map((seconds) => seconds * 1000),
    },
    { type: 'revoke', object: securable, privileges, grantee: simple },
    { type: fc.constantFrom('grant', 'revoke'), object, privileges, grantee: part, recipient: true },
    { type: 'setOwner', object: securable, owner: simple },
    { type: 'drop', object, 'ifExists?': yes, 'cascade?': yes },
    { type: 'rename', object, to: dotted },
    { type: 'redefine', object, ...query },
    { type: 'comment', object: securable, text: fc.option(text) },
    { type: 'comment', object: table, column: simple, text },
    { type: 'setTags', object, 'column?': simple, tags: some(shape({ key: text, value: text })) },
    { type: 'unsetTags', object, 'column?': simple, keys: some(text) },
    { type: 'addColumns', object, columns: some(column) },
    { type: 'dropColumns', object, columns: some(simple), 'ifExists?': yes },
    { type: 'alterColumn', object, column: simple, renameTo: simple },
    { type: 'alterColumn', object, column: simple, dataType },
    { type: 'alterColumn', object, column: simple, mask: fc.constantFrom(null, 'hide') },
    { type: 'setRowFilter', object, filter: fc.constantFrom(null, 'only ON ()') },
    { type: 'addVersion', object, 'comment?': text },
    { type: 'setAsset', object, asset: object, present: fc.boolean() },
    { type: 'createGovernedTag', key: simple, values: fc.array(text, { maxLength: 2 }), 'ifNotExists?': yes },
    { type: 'dropGovernedTag', key: simple },
    { type: 'setTagAssigner', key: simple, principal: simple, present: fc.boolean() },
    { type: 'createWorkspace', name: part, 'withCatalog?': yes, 'ifNotExists?': yes },
    { type: 'setIsolation', object, isolated: fc.boolean() },
    { type: 'bind', object, workspace: part, 'readOnly?': yes },
    { type: 'unbind', object, workspace: part },
    { type: 'createPrincipal', kind: principalKind, name: simple, 'ifNotExists?': yes },
    { type: 'dropPrincipal', kind: principalKind, name: simple, 'ifExists?': yes },
    { type: 'renameGroup', name: simple, to: simple },
    { type: 'setMember', group: simple, member: simple, 'memberKind?': principalKind, present: fc.boolean() },
    { type: 'setActive', name: simple, active: fc.boolean() },
    { type: 'setAccountAdmin', name: simple, accountAdmin: fc.boolean() },
  ].map(shape),
);

/** Any statement that can be printed, with names that are keywords or full of quotes. */
export const anyStatement = fc.oneof(
  { arbitrary: command.map((one) => ({ type: 'change', commands: [one] })), weight: 30 },
  ...[
    { type: 'use', kind: 'CATALOG', name: part },
    { type: 'use', kind: 'SCHEMA', name: dotted },
    { type: 'widget', name: simple, value: text },
    { type: 'temporaryView', name: part, ...query },
    { type: 'show', listing: fc.constantFrom(...Object.keys(LISTINGS)), 'within?': dotted, 'like?': text },
    { type: 'showGrants', object: securable, 'principal?': simple },
    { type: 'showRecipientGrants', recipient: part },
    { type: 'describe', object: securable },
    { type: 'describe', object, extended: true },
    {
      type: 'select',
      'catalog?': part,
      view: part,
      'columns?': some(part),
      where: fc.array(shape({ column: part, value: text }), { maxLength: 2 }),
      'limit?': fc.nat(),
    },
  ].map(shape),
);
