import { KNOWN } from '../metastore/generate';
import { command, growing, numbered, query, rest, sql, type Shape } from './shape';

const NARROW = `\`${KNOWN.narrowUser}\``;
/** Holds nothing in the other shapes. */
const INNERMOST = 'innermost@example.com';
const READING = 'USE CATALOG, USE SCHEMA, SELECT';
const USERS_PER_LEVEL = 20;
const CATALOGS_PER_WORKSPACE = 10;

function table(name: string): { kind: string; name: string } {
  return { kind: 'TABLE', name };
}

function reading(name: string): object {
  return { privilege: 'SELECT', ...table(name) };
}

function check(name: string, principal: string = KNOWN.narrowUser): object {
  return { principal, ...reading(name) };
}

/** With one table, `default.t0`. */
function catalog(name: string): string {
  return `CREATE CATALOG ${name}; CREATE TABLE ${name}.default.t0`;
}

function member(group: string, user: string): string {
  return `CREATE USER \`${user}@example.com\`; ALTER GROUP ${group} ADD USER \`${user}@example.com\``;
}

function views(size: number): string[] {
  return numbered(size, (n) => `CREATE OR REPLACE VIEW chain.default.t${n} AS SELECT * FROM chain.default.t${n - 1}`);
}

function lastView(size: number): string {
  return `chain.default.t${size}`;
}

const wideSchema: Shape = {
  unit: 'tables in one schema',
  sizes: [500, 10_000],
  script: (size) => [
    catalog('wide'),
    ...numbered(size, (n) => `CREATE TABLE wide.default.t${n} (id INT)`),
    `GRANT ${READING} ON CATALOG wide TO ${NARROW}`,
  ],
  calls: {
    'Opening the schema': query('children', { parent: { kind: 'SCHEMA', name: 'wide.default' } }, 'narrow'),
    'Searching for one': query('search', (size) => ({ q: `wide.default.t${size}`, limit: 30 }), 'narrow'),
    'Searching for many': growing(query('search', { q: 'wide.default.t1', limit: 30 }, 'narrow')),
    'A page of its tables': rest('tables', { catalog_name: 'wide', schema_name: 'default', max_results: '100' }),
    'Creating a table': sql('CREATE TABLE wide.default.another (id INT)'),
    'Granting on the schema': growing(sql(`GRANT MODIFY ON SCHEMA wide.default TO ${NARROW}`)),
    Reach: growing(command(['reach', KNOWN.narrowUser, 'SELECT'])),
  },
};

const manyGrants: Shape = {
  unit: 'grants on one catalog',
  sizes: [200, 4_000],
  script: (size) => [
    catalog('granted'),
    `GRANT USE CATALOG, USE SCHEMA ON CATALOG granted TO \`account users\``,
    ...numbered(
      size,
      (n) => `CREATE GROUP g${n}; ${member(`g${n}`, `g${n}`)}; GRANT SELECT ON CATALOG granted TO g${n}`,
    ),
  ],
  calls: {
    'A check': query('check', check('granted.default.t0')),
    "A table's Permissions tab": query('permissions', table('granted.default.t0')),
    'Its effective access': query('effectiveAccess', table('granted.default.t0')),
    'A page of the grants': rest('permissions/catalog/granted', { max_results: '150' }),
    'One more grant': sql(`GRANT SELECT ON CATALOG granted TO ${NARROW}`),
    'Who can': growing(command(['who-can', 'SELECT ON TABLE granted.default.t0'])),
  },
};

const deepGroups: Shape = {
  unit: 'groups within each other',
  sizes: [1, 10],
  script: (size) => [
    `${catalog('deep')}; CREATE GROUP level0; GRANT ${READING} ON CATALOG deep TO level0`,
    ...numbered(size, (n) => `CREATE GROUP level${n}; ALTER GROUP level${n - 1} ADD GROUP level${n}`),
    ...numbered(size * USERS_PER_LEVEL, (n) => member(`level${(n % size) + 1}`, `deep${n}`)),
    member(`level${size}`, 'innermost'),
  ],
  calls: {
    'A check': query('check', check('deep.default.t0', INNERMOST)),
    'Ways to take access away': query('remedies', check('deep.default.t0', INNERMOST)),
    'Effective permissions': rest('effective-permissions/table/deep.default.t0', { principal: INNERMOST }),
    'Joining the innermost': sql((size) => `ALTER GROUP level${size} ADD USER \`${KNOWN.user}\``),
    'The same check': command(['check', INNERMOST, 'SELECT ON TABLE deep.default.t0']),
  },
};

const everybody: Shape = {
  unit: 'users in one group',
  sizes: [500, 20_000],
  script: (size) => [
    `${catalog('open')}; CREATE GROUP everybody; GRANT ${READING} ON CATALOG open TO everybody`,
    ...numbered(size, (n) => member('everybody', `all${n}`)),
  ],
  calls: {
    'A page of its members': query('members', { name: 'everybody' }),
    'Who can, first page': query('whoCan', reading('open.default.t0')),
    'The group over SCIM, without members': {
      through: 'REST',
      make: ({ admin }) =>
        admin.get('/api/2.0/preview/scim/v2/Groups', {
          filter: 'displayName eq "everybody"',
          excludedAttributes: 'members',
        }),
    },
    'Joining it': sql(`ALTER GROUP everybody ADD USER ${NARROW}`),
    'Revoking from it': growing(sql('REVOKE SELECT ON CATALOG open FROM everybody')),
    'Who can': growing(command(['who-can', 'SELECT ON TABLE open.default.t0'])),
  },
};

const viewChain: Shape = {
  unit: 'views in a chain',
  sizes: [50, 1_000],
  script: (size) => [catalog('chain'), ...views(size), `GRANT ${READING} ON CATALOG chain TO ${NARROW}`],
  calls: {
    'Who can read the last': growing(query('whoCan', (size) => reading(lastView(size)))),
    'Its effective access': growing(query('effectiveAccess', (size) => table(lastView(size)))),
    'Who reaches the table through them': growing(query('exposure', table('chain.default.t0'))),
    'The last view': rest((size) => `tables/${lastView(size)}`),
    'Replacing every view': growing(sql((size) => views(size).join(';'))),
    'Dropping the table': growing(sql('DROP TABLE chain.default.t0')),
    'A check of the last': growing(command((size) => ['check', KNOWN.narrowUser, `SELECT ON TABLE ${lastView(size)}`])),
  },
};

const isolatedCatalogs: Shape = {
  unit: 'isolated catalogs',
  sizes: [50, 1_000],
  script: (size) => [
    ...numbered(Math.ceil(size / CATALOGS_PER_WORKSPACE), (n) => `CREATE WORKSPACE w${n}`),
    ...numbered(
      size,
      (n) => `${catalog(`i${n}`)}; GRANT ${READING} ON CATALOG i${n} TO ${NARROW}; ALTER CATALOG i${n} SET ISOLATED;
        ALTER CATALOG i${n} BIND WORKSPACE w${Math.ceil(n / CATALOGS_PER_WORKSPACE)}`,
    ),
  ],
  calls: {
    'The top of the tree': query('children', { limit: 50 }, 'narrow'),
    'Reach, with its total': growing(query('reach', { principal: KNOWN.narrowUser, privilege: 'SELECT' })),
    'A page of catalogs': rest('catalogs', { max_results: '50' }),
    'Unbinding one': sql('ALTER CATALOG i1 UNBIND WORKSPACE w1'),
    'Reach from one workspace': command(['reach', KNOWN.narrowUser, 'SELECT', '--workspace', 'w1']),
  },
};

/** The entries themselves are added last, as grants and revokes on `t0`. */
export const longLog: Shape = {
  unit: 'entries in the log',
  sizes: [1_000, 1_000_000],
  script: () => [
    catalog('logged'),
    `CREATE TABLE logged.default.quiet; ALTER TABLE logged.default.quiet OWNER TO ${NARROW}`,
    `GRANT ${READING} ON CATALOG logged TO ${NARROW}`,
  ],
  calls: {
    'Activity, for the owner of one table': query('activity', {}, 'narrow'),
    'Activity about one person': query('activity', { principal: KNOWN.narrowUser }),
    'Activity through a door that is little used': query('activity', { door: 'setup' }),
    "A busy table's history": query('history', table('logged.default.t0')),
    'A question about its start': query('children', { revision: 1 }),
    'That table, with who changed it last': rest('tables/logged.default.t0'),
    'A grant': sql(`GRANT MODIFY ON TABLE logged.default.t0 TO ${NARROW}`),
    "One table's activity": command(['activity', '--object', 'TABLE logged.default.quiet']),
  },
};

export const SHAPES = [wideSchema, manyGrants, deepGroups, everybody, viewChain, isolatedCatalogs, longLog];
