import type { Kind } from '@/lib/evaluator/kinds';

type Control =
  | { control: 'text' | 'lines' | 'code'; placeholder?: string }
  | { control: 'object'; kind: Kind }
  | { control: 'choice'; options: readonly string[] }
  | { control: 'columns' | 'browse' };

/** An `id` names the field of the command, or with `property` one of its descriptive properties. */
export type FormField = Control & { id: string; label: string; hint?: string; optional?: true; property?: true };

export interface Variant {
  /** Absent where a kind has one variant. */
  label?: string;
  subtype?: string;
  about: string;
  fields: readonly FormField[];
}

export type CreatableKind = Exclude<Kind, 'METASTORE'>;

function path(label: string, hint: string, optional?: true): FormField {
  return { id: 'path', control: 'text', label, hint, optional, placeholder: 's3://bucket/folder' };
}

function named(id: string, label: string, kind: Kind, more?: Pick<FormField, 'hint' | 'optional'>): FormField {
  return { id, control: 'object', label, kind, ...more };
}

function property(id: string, label: string, placeholder?: string, hint?: string): FormField {
  return { id, control: 'text', label, placeholder, hint, optional: true, property: true };
}

function choice(id: string, label: string, options: readonly string[]): FormField {
  return { id, control: 'choice', label, options, property: true };
}

export const SOURCES_HINT = 'You must be able to use all that it reads. Short names are looked up in this schema.';

function body(label: string, placeholder: string): FormField {
  return { id: 'body', control: 'code', label, placeholder, hint: SOURCES_HINT };
}

const QUERY = body('Query', 'SELECT ... FROM catalog.schema.table');
const COLUMNS: FormField = { id: 'columns', control: 'columns', label: 'Columns', optional: true };
const MANAGED_LOCATION = path('Managed location', 'Where its managed data goes: a path in an external location.', true);
const BROWSE: FormField = {
  id: 'browse',
  control: 'browse',
  label: 'BROWSE for account users',
  hint: 'Everyone can find what is in it and ask for access. It gives no access to data.',
};
const PARAMETERS: FormField = {
  id: 'parameters',
  control: 'text',
  label: 'Parameters',
  placeholder: 'amount DOUBLE, currency STRING',
  optional: true,
};
const PROCEDURE = [PARAMETERS, body('Statements', 'INSERT INTO archive SELECT * FROM orders;')];
const CLOUD_IDENTITY = [
  choice('cloud', 'Cloud', ['AWS', 'Azure', 'GCP']),
  property(
    'identity',
    'Identity',
    'arn:aws:iam::123456789012:role/reader',
    'The role, managed identity or service account. Grantline stores no secrets.',
  ),
];
const ORGANIZATION = property('organization', 'Organization');
const CONNECTION_TYPES = [
  'POSTGRESQL',
  'MYSQL',
  'SQLSERVER',
  'ORACLE',
  'SNOWFLAKE',
  'REDSHIFT',
  'BIGQUERY',
  'TERADATA',
  'DATABRICKS',
  'HIVE_METASTORE',
  'GLUE',
  'HTTP',
];

/** What each kind's form asks for, besides a name and a comment. */
export const CREATE_FORMS: Record<CreatableKind, readonly [Variant, ...Variant[]]> = {
  CATALOG: [
    { label: 'Standard', subtype: 'STANDARD', about: 'Holds schemas of your own.', fields: [MANAGED_LOCATION, BROWSE] },
    {
      label: 'Foreign',
      subtype: 'FOREIGN',
      about: 'Mirrors a database in another system, read-only.',
      fields: [
        named('connection', 'Connection', 'CONNECTION'),
        property('database', 'Database'),
        {
          id: 'authorizedPaths',
          control: 'lines',
          label: 'Authorized paths',
          hint: 'One on each line, each in an external location.',
          optional: true,
        },
        BROWSE,
      ],
    },
    {
      label: 'Shared',
      subtype: 'SHARED',
      about: 'Mounts a share that a provider gives you, read-only.',
      fields: [
        named('provider', 'Provider', 'PROVIDER'),
        { id: 'share', control: 'text', label: 'Share', hint: 'Its name at the provider.' },
        BROWSE,
      ],
    },
  ],
  SCHEMA: [{ about: 'Holds tables, views, volumes, functions and models.', fields: [MANAGED_LOCATION] }],
  TABLE: [
    { label: 'Managed', subtype: 'MANAGED', about: "Its data lies in the catalog's own storage.", fields: [COLUMNS] },
    {
      label: 'External',
      subtype: 'EXTERNAL',
      about: 'Its data lies on a path of your choice.',
      fields: [
        path('Path', 'In an external location, unless you name a credential.'),
        named('credential', 'Storage credential', 'STORAGE CREDENTIAL', { optional: true }),
        COLUMNS,
      ],
    },
    {
      label: 'Streaming',
      subtype: 'STREAMING',
      about: "Filled by a query, which is refreshed with its owner's rights.",
      fields: [body('Query', 'SELECT ... FROM STREAM catalog.schema.table')],
    },
    { label: 'Online', subtype: 'ONLINE', about: 'A copy that is kept for fast look-ups.', fields: [COLUMNS] },
    { label: 'Feature', subtype: 'FEATURE', about: 'Holds the features that models learn from.', fields: [COLUMNS] },
  ],
  VIEW: [
    { about: "A query that runs with its owner's rights, so readers need nothing on its sources.", fields: [QUERY] },
  ],
  'MATERIALIZED VIEW': [{ about: "A query's stored results, refreshed with its owner's rights.", fields: [QUERY] }],
  'METRIC VIEW': [
    {
      about: "Measures and dimensions over a source, read with its owner's rights.",
      fields: [
        body('YAML', 'version: 1.1\nsource: catalog.schema.table\nmeasures:\n  - name: revenue\n    expr: SUM(amount)'),
      ],
    },
  ],
  VOLUME: [
    { label: 'Managed', subtype: 'MANAGED', about: "Files in the catalog's own storage.", fields: [] },
    {
      label: 'External',
      subtype: 'EXTERNAL',
      about: 'Files on a path of your choice.',
      fields: [path('Path', 'In an external location.')],
    },
  ],
  FUNCTION: [
    {
      about: "An expression that runs with its owner's rights.",
      fields: [
        PARAMETERS,
        { id: 'returns', control: 'text', label: 'Returns', placeholder: 'DOUBLE' },
        body('Expression', 'amount * (SELECT rate FROM rates WHERE code = currency)'),
      ],
    },
  ],
  PROCEDURE: [
    { label: 'Invoker', subtype: 'INVOKER', about: "Runs with its caller's rights.", fields: PROCEDURE },
    { label: 'Definer', subtype: 'DEFINER', about: "Runs with its owner's rights.", fields: PROCEDURE },
  ],
  MODEL: [{ about: 'A registered model. Add its versions on its page.', fields: [] }],
  'STORAGE CREDENTIAL': [{ about: 'A cloud identity that can reach storage.', fields: CLOUD_IDENTITY }],
  'SERVICE CREDENTIAL': [{ about: 'A cloud identity that can call a service.', fields: CLOUD_IDENTITY }],
  'EXTERNAL LOCATION': [
    {
      about: 'A path in cloud storage, with the credential that reaches it.',
      fields: [
        path('URL', 'It may not overlap another external location.'),
        named('credential', 'Storage credential', 'STORAGE CREDENTIAL'),
      ],
    },
  ],
  'EXTERNAL METADATA': [
    {
      about: 'Stands for something in another system, so that lineage can reach it.',
      fields: [property('system', 'System', 'Tableau'), property('entity', 'Entity', 'Dashboard')],
    },
  ],
  CONNECTION: [
    {
      about: 'Describes a database in another system. Grantline stores no password for it.',
      fields: [
        choice('type', 'System', CONNECTION_TYPES),
        property('host', 'Host', 'db.example.com'),
        property('port', 'Port'),
        named('credential', 'Service credential', 'SERVICE CREDENTIAL', { optional: true }),
      ],
    },
  ],
  SHARE: [{ about: 'A set of assets for recipients outside this metastore.', fields: [] }],
  RECIPIENT: [{ about: 'Someone outside this metastore who can be given shares.', fields: [ORGANIZATION] }],
  PROVIDER: [
    { label: 'Direct', subtype: 'DIRECT', about: 'Someone who shares data with you.', fields: [ORGANIZATION] },
    {
      label: 'Marketplace',
      subtype: 'MARKETPLACE',
      about: 'Whoever has USE MARKETPLACE ASSETS can see it and mount its shares.',
      fields: [ORGANIZATION],
    },
  ],
  'CLEAN ROOM': [{ about: "A place where partners run agreed notebooks on each other's data.", fields: [] }],
};
