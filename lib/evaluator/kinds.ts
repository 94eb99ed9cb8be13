import type { Privilege } from './privileges';

export interface KindRules {
  /** The kind that holds it. */
  parent: 'METASTORE' | 'CATALOG' | 'SCHEMA' | null;
  /** Kinds with the same namespace cannot share a name. */
  namespace: string;
  /** The privileges that act on the object itself. */
  acts: readonly Privilege[];
  /** The privileges that can be granted on it for what it holds. */
  passes?: readonly Privilege[];
  /** Takes neither ALL PRIVILEGES, MANAGE nor (unless it passes down) READ METADATA. */
  undelegated?: true;
  /** The privilege, on its parent, that creating one takes. */
  createdWith?: Privilege;
  /** Can be isolated to workspaces. */
  bindable?: true;
  /** Has a body whose sources are used with its owner's rights. */
  defined?: true;
  /** The privilege whose use runs that body. Stored results are read without it. */
  runsWith?: Privilege;
  /** What `subtype` may be; the first is the default. */
  subtypes?: readonly string[];
}

const IN_SCHEMA = ['SELECT', 'MODIFY', 'REFRESH', 'READ VOLUME', 'WRITE VOLUME', 'EXECUTE'] as const;
const ON_SCHEMA = [
  'USE SCHEMA',
  'CREATE TABLE',
  'CREATE MATERIALIZED VIEW',
  'CREATE VOLUME',
  'CREATE FUNCTION',
  'CREATE MODEL',
  'EXTERNAL USE SCHEMA',
  'APPLY TAG',
] as const;

const VIEW: KindRules = {
  parent: 'SCHEMA',
  namespace: 'TABLE',
  acts: ['SELECT', 'APPLY TAG'],
  createdWith: 'CREATE TABLE',
  defined: true,
  runsWith: 'SELECT',
};
const FUNCTION: KindRules = {
  parent: 'SCHEMA',
  namespace: 'FUNCTION',
  acts: ['EXECUTE'],
  createdWith: 'CREATE FUNCTION',
  defined: true,
  runsWith: 'EXECUTE',
};

function topLevel(kind: string, createdWith: Privilege, acts: Privilege[], more?: Partial<KindRules>): KindRules {
  return { parent: 'METASTORE', namespace: kind, acts, createdWith, ...more };
}

/** The privilege table. Everything that knows which privilege goes on which securable reads it from here. */
const RULES = {
  METASTORE: {
    parent: null,
    namespace: 'METASTORE',
    acts: [
      'CREATE CATALOG',
      'CREATE CLEAN ROOM',
      'CREATE CONNECTION',
      'CREATE EXTERNAL LOCATION',
      'CREATE EXTERNAL METADATA',
      'CREATE PROVIDER',
      'CREATE RECIPIENT',
      'CREATE SERVICE CREDENTIAL',
      'CREATE SHARE',
      'CREATE STORAGE CREDENTIAL',
      'MANAGE ALLOWLIST',
      'SET SHARE PERMISSION',
      'USE MARKETPLACE ASSETS',
      'USE PROVIDER',
      'USE RECIPIENT',
      'USE SHARE',
    ],
    passes: ['READ METADATA'],
    undelegated: true,
  },
  CATALOG: topLevel('CATALOG', 'CREATE CATALOG', ['USE CATALOG', 'BROWSE', 'CREATE SCHEMA', 'APPLY TAG'], {
    passes: [...ON_SCHEMA, ...IN_SCHEMA],
    bindable: true,
    subtypes: ['STANDARD', 'FOREIGN', 'SHARED'],
  }),
  SCHEMA: {
    parent: 'CATALOG',
    namespace: 'SCHEMA',
    acts: ON_SCHEMA,
    passes: [...IN_SCHEMA, 'APPLY TAG'],
    createdWith: 'CREATE SCHEMA',
  },
  TABLE: {
    parent: 'SCHEMA',
    namespace: 'TABLE',
    acts: ['SELECT', 'MODIFY', 'APPLY TAG'],
    createdWith: 'CREATE TABLE',
    subtypes: ['MANAGED', 'EXTERNAL', 'FOREIGN', 'STREAMING', 'ONLINE', 'FEATURE'],
  },
  VIEW,
  'MATERIALIZED VIEW': {
    ...VIEW,
    acts: ['SELECT', 'REFRESH', 'APPLY TAG'],
    createdWith: 'CREATE MATERIALIZED VIEW',
    runsWith: 'REFRESH',
  },
  'METRIC VIEW': VIEW,
  VOLUME: {
    parent: 'SCHEMA',
    namespace: 'VOLUME',
    acts: ['READ VOLUME', 'WRITE VOLUME', 'APPLY TAG'],
    createdWith: 'CREATE VOLUME',
    subtypes: ['MANAGED', 'EXTERNAL'],
  },
  FUNCTION,
  PROCEDURE: { ...FUNCTION, subtypes: ['DEFINER', 'INVOKER'] },
  MODEL: {
    parent: 'SCHEMA',
    namespace: 'FUNCTION',
    acts: ['EXECUTE', 'CREATE MODEL VERSION', 'APPLY TAG'],
    createdWith: 'CREATE MODEL',
  },
  'STORAGE CREDENTIAL': topLevel(
    'STORAGE CREDENTIAL',
    'CREATE STORAGE CREDENTIAL',
    ['CREATE EXTERNAL LOCATION', 'CREATE EXTERNAL TABLE', 'READ FILES', 'WRITE FILES'],
    { namespace: 'CREDENTIAL', bindable: true },
  ),
  'SERVICE CREDENTIAL': topLevel('SERVICE CREDENTIAL', 'CREATE SERVICE CREDENTIAL', ['ACCESS', 'CREATE CONNECTION'], {
    namespace: 'CREDENTIAL',
    bindable: true,
  }),
  'EXTERNAL LOCATION': topLevel(
    'EXTERNAL LOCATION',
    'CREATE EXTERNAL LOCATION',
    [
      'BROWSE',
      'READ FILES',
      'WRITE FILES',
      'CREATE EXTERNAL TABLE',
      'CREATE EXTERNAL VOLUME',
      'CREATE FOREIGN SECURABLE',
      'CREATE MANAGED STORAGE',
      'EXTERNAL USE LOCATION',
    ],
    { bindable: true },
  ),
  'EXTERNAL METADATA': topLevel('EXTERNAL METADATA', 'CREATE EXTERNAL METADATA', ['BROWSE', 'MODIFY']),
  CONNECTION: topLevel('CONNECTION', 'CREATE CONNECTION', ['USE CONNECTION', 'CREATE FOREIGN CATALOG']),
  SHARE: topLevel('SHARE', 'CREATE SHARE', ['SELECT'], { undelegated: true }),
  RECIPIENT: topLevel('RECIPIENT', 'CREATE RECIPIENT', [], { undelegated: true }),
  PROVIDER: topLevel('PROVIDER', 'CREATE PROVIDER', [], { undelegated: true, subtypes: ['DIRECT', 'MARKETPLACE'] }),
  'CLEAN ROOM': topLevel('CLEAN ROOM', 'CREATE CLEAN ROOM', ['BROWSE', 'EXECUTE CLEAN ROOM TASK', 'MODIFY CLEAN ROOM']),
} satisfies Record<string, KindRules>;

export type Kind = keyof typeof RULES;
export const KINDS = Object.keys(RULES) as readonly Kind[];
export const KIND_RULES: Record<Kind, KindRules> = RULES;

const RULES_BY_NAME: ReadonlyMap<string, KindRules> = new Map(Object.entries(KIND_RULES));

export function isKind(text: string): text is Kind {
  return RULES_BY_NAME.has(text);
}

/** An imported kind that we do not know has its own namespace, and nothing acts on it. */
export function rulesOf(kind: string): KindRules {
  return RULES_BY_NAME.get(kind) ?? { parent: null, namespace: kind, acts: [], undelegated: true };
}

/** The kinds that one SQL word may name besides its own. */
const BROADER_WORDS: ReadonlyMap<string, readonly Kind[]> = new Map([
  ['TABLE', ['TABLE', 'VIEW', 'MATERIALIZED VIEW', 'METRIC VIEW']],
  ['VIEW', ['VIEW', 'METRIC VIEW']],
  ['FUNCTION', ['FUNCTION', 'PROCEDURE', 'MODEL']],
  ['CREDENTIAL', ['STORAGE CREDENTIAL', 'SERVICE CREDENTIAL']],
  ['DATABASE', ['SCHEMA']],
  ['SERVER', ['CONNECTION']],
]);

/** The kinds that a word in SQL's spelling names. They always share a namespace. */
export function kindsNamedBy(word: string): readonly string[] {
  return BROADER_WORDS.get(word) ?? [word];
}
