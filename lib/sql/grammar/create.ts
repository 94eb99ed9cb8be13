import type { Pair } from '@/lib/commands/details';
import type { Command, CommandOf } from '@/lib/commands/schema';
import { PRINCIPAL_KINDS } from '@/lib/evaluator/facts';
import { KINDS, type Kind } from '@/lib/evaluator/kinds';
import { change, type Statement } from '../statements';
import { syntaxError } from '../syntax-error';
import { atYaml, query, queryOrYaml, routine } from './bodies';
import { columnList, rowFilter } from './columns';
import {
  action,
  after,
  at,
  choose,
  clauses,
  each,
  flag,
  peek,
  rule,
  when,
  words,
  type Alternatives,
  type Rule,
} from './rules';
import {
  credential,
  defined,
  dottedParts,
  freeText,
  ifNotExists,
  isText,
  joined,
  label,
  labels,
  newName,
  objectName,
  options,
  restOfStatement,
  simpleName,
  skipBrackets,
  text,
} from './terms';

type Fields = Partial<CommandOf<'create'>>;

/** A rule that reads what follows the name into the fields of the command. */
function fieldsRule(name: string, read: (fields: Fields) => void): Rule<[], Fields> {
  return rule(name, () => {
    const fields: Fields = {};
    read(fields);
    return fields;
  });
}

const IGNORED_CLAUSES = {
  ...each(['TBLPROPERTIES', 'WITH DBPROPERTIES', 'WITH PROPERTIES', 'PROPERTIES'], skipBrackets),
  'DEFAULT COLLATION': simpleName,
};

function withComment(fields: Fields, more: Alternatives<unknown> = {}): void {
  clauses({ COMMENT: () => (fields.comment = text()), ...more });
}

function optionNamed(pairs: readonly Pair[], name: string): string | undefined {
  return action(() => pairs.find(({ key }) => key === name)?.value);
}

function expect(isThere: () => unknown, what: string): void {
  action(
    () =>
      isThere() || syntaxError(`Expected ${what}.`, (Number.isNaN(peek().startOffset) ? peek(-1) : peek()).startOffset),
  );
}

const providerShare = rule('providerShare', (): Fields['share'] => {
  const parts = dottedParts();
  expect(() => parts.length === 2, 'the share as provider.share');
  return action(() => ({ provider: joined(parts.slice(0, 1)), name: joined(parts.slice(1)) }));
});

const plain = fieldsRule('plain', withComment);

const catalog = fieldsRule('catalog', (fields) =>
  withComment(fields, {
    'MANAGED LOCATION': () => (fields.path = text()),
    'USING SHARE': () => (fields.share = providerShare()),
    OPTIONS: skipBrackets,
    ...IGNORED_CLAUSES,
  }),
);

const foreignCatalog = fieldsRule('foreignCatalog', (fields) => {
  words('USING CONNECTION');
  fields.connection = objectName();
  withComment(fields, {
    OPTIONS: () => {
      const pairs = options();
      const paths = optionNamed(pairs, 'authorized_paths');
      action(() => {
        fields.authorizedPaths = paths?.split(',').map((path) => path.trim());
        const others = pairs.filter(({ key }) => key !== 'authorized_paths');
        if (others.length > 0) fields.properties = others;
      });
    },
  });
});

const schema = fieldsRule('schema', (fields) =>
  withComment(fields, { 'MANAGED LOCATION': () => (fields.path = text()), ...IGNORED_CLAUSES }),
);

const volume = fieldsRule('volume', (fields) => withComment(fields, { LOCATION: () => (fields.path = text()) }));

const CLAUSES_THAT_COUNT = ['AS', 'COMMENT', 'LOCATION', 'WITH', 'OPTIONS', 'TBLPROPERTIES'];
const skipClause = (): unknown => freeText(() => CLAUSES_THAT_COUNT.some((word) => at(word)));

const LAYOUT_CLAUSES = {
  ...each(['CLUSTER BY AUTO', 'CLUSTER BY NONE'], () => null),
  ...each(['PARTITIONED BY', 'CLUSTER BY'], skipBrackets),
  ...each(['CLUSTERED BY', 'ROW FORMAT', 'STORED AS', 'SCHEDULE', 'TRIGGER'], skipClause),
  ...IGNORED_CLAUSES,
};

const copiedTable = rule('copiedTable', (): Fields['sources'] => {
  const name = objectName();
  clauses(each(['VERSION AS OF', 'TIMESTAMP AS OF'], label));
  return [{ privilege: 'SELECT', name }];
});

const table = fieldsRule('table', (fields) => {
  fields.columns = when('columns', () => at('('), columnList);
  withComment(fields, {
    LOCATION: () => (fields.path = text()),
    'WITH ROW FILTER': () => (fields.rowFilter = rowFilter()),
    ...IGNORED_CLAUSES,
    WITH: () => (fields.credential = credential()),
    // A path among the options makes the table external, just as LOCATION does.
    OPTIONS: () => (fields.path = optionNamed(options(), 'path') ?? fields.path),
    USING: dottedParts,
    ...each(['LIKE', 'SHALLOW CLONE', 'DEEP CLONE', 'CLONE'], () => (fields.sources = copiedTable())),
    ...LAYOUT_CLAUSES,
  });
  after('AS', () => Object.assign(fields, query()));
});

const view = fieldsRule('view', (fields) => {
  fields.columns = when('columns', () => at('('), columnList);
  withComment(fields, {
    'WITH METRICS': () => (fields.kind = 'METRIC VIEW'),
    'LANGUAGE YAML': () => null,
    'WITH ROW FILTER': () => (fields.rowFilter = rowFilter()),
    'WITH SCHEMA TYPE': simpleName,
    'WITH SCHEMA': simpleName,
    ...LAYOUT_CLAUSES,
  });
  words('AS');
  expect(() => atYaml() || !fields.kind, "the metric view's YAML between $$ and $$");
  expect(() => !atYaml() || fields.kind, 'a query, or WITH METRICS LANGUAGE YAML before AS');
  Object.assign(fields, queryOrYaml());
});

const location = fieldsRule('location', (fields) => {
  words('URL');
  fields.path = text();
  words('WITH');
  fields.credential = credential();
  withComment(fields);
});

const connection = fieldsRule('connection', (fields) => {
  words('TYPE');
  const type = simpleName();
  let given: Pair[] = [];
  withComment(fields, { OPTIONS: () => (given = options()), WITH: () => (fields.credential = credential()) });
  fields.properties = action(() => [{ key: 'type', value: type }, ...given.filter(({ key }) => key !== 'type')]);
});

const recipient = fieldsRule('recipient', (fields) => withComment(fields, { 'USING ID': text, ...IGNORED_CLAUSES }));

const provider = fieldsRule('provider', (fields) =>
  withComment(fields, { MARKETPLACE: () => (fields.subtype = 'MARKETPLACE') }),
);

/** What each phrase after CREATE makes, and the rule for the rest of its statement. */
const OWN_FORMS: Readonly<Record<string, [Kind, Rule<[], Fields>, subtype?: string]>> = {
  TABLE: ['TABLE', table],
  VIEW: ['VIEW', view],
  SCHEMA: ['SCHEMA', schema],
  CATALOG: ['CATALOG', catalog],
  VOLUME: ['VOLUME', volume],
  FUNCTION: ['FUNCTION', routine],
  PROCEDURE: ['PROCEDURE', routine],
  DATABASE: ['SCHEMA', schema],
  'FOREIGN CATALOG': ['CATALOG', foreignCatalog],
  'EXTERNAL TABLE': ['TABLE', table, 'EXTERNAL'],
  'STREAMING TABLE': ['TABLE', table, 'STREAMING'],
  'MATERIALIZED VIEW': ['MATERIALIZED VIEW', view],
  'EXTERNAL VOLUME': ['VOLUME', volume, 'EXTERNAL'],
  'EXTERNAL LOCATION': ['EXTERNAL LOCATION', location],
  CONNECTION: ['CONNECTION', connection],
  SERVER: ['CONNECTION', connection],
  RECIPIENT: ['RECIPIENT', recipient],
  PROVIDER: ['PROVIDER', provider],
};

/** Any other kind takes a name and a comment. A metric view is written as a view WITH METRICS. */
const PLAIN_KINDS = KINDS.filter((kind) => !(kind in OWN_FORMS) && kind !== 'METASTORE' && kind !== 'METRIC VIEW');
const FORMS: typeof OWN_FORMS = {
  ...OWN_FORMS,
  ...Object.fromEntries(PLAIN_KINDS.map((kind) => [kind, [kind, plain]])),
};

const header = rule('header', (): { ifNotExists?: true; name: string } => ({
  ifNotExists: ifNotExists(),
  name: newName(),
}));

const SECURABLES: Alternatives<CommandOf<'create'>> = each(Object.keys(FORMS), (phrase) => {
  const [kind, rest, subtype] = FORMS[phrase] as (typeof FORMS)[string];
  return defined({ type: 'create', kind, subtype, ...header(), ...defined(rest()) });
});

/** Principals, workspaces and governed tags accept a COMMENT like every CREATE, and have nowhere to keep it. */
const principal = rule('principal', (kind: (typeof PRINCIPAL_KINDS)[number]): Command => {
  const command = defined({ type: 'createPrincipal' as const, kind, ifNotExists: ifNotExists(), name: simpleName() });
  withComment({});
  return command;
});

const workspace = rule('workspace', (): Command => {
  const command: CommandOf<'createWorkspace'> = {
    type: 'createWorkspace',
    ifNotExists: ifNotExists(),
    name: simpleName(),
  };
  withComment({}, { 'WITH CATALOG': () => (command.withCatalog = true) });
  return defined(command);
});

const governedTag = rule('governedTag', (): Command => {
  const command: CommandOf<'createGovernedTag'> = {
    type: 'createGovernedTag',
    ifNotExists: ifNotExists(),
    key: label(),
    values: [],
  };
  withComment({}, { VALUES: () => (command.values = labels()) });
  return defined(command);
});

const widget = rule('widget', (): Statement => {
  choose(each(['TEXT', 'DROPDOWN', 'COMBOBOX', 'MULTISELECT'], () => null));
  const name = simpleName();
  words('DEFAULT');
  const value = text();
  after('CHOICES', restOfStatement);
  return { type: 'widget', name, value };
});

const replacement = rule('replacement', (): CommandOf<'create'> => {
  const start = action(() => peek().startOffset);
  const command = choose(SECURABLES);
  action(() => command.ifNotExists && syntaxError('OR REPLACE and IF NOT EXISTS cannot go together.', start));
  return { ...command, orReplace: true };
});

/** A materialized view that is refreshed keeps its grants, which one that is replaced does not. */
function refreshed(command: CommandOf<'create'>): Statement {
  const { kind, name, definition = '', sources = [] } = command;
  if (kind !== 'MATERIALIZED VIEW') return change(command);
  const ifAbsent = defined({ ...command, orReplace: undefined, ifNotExists: true });
  return change(ifAbsent, { type: 'redefine', object: { kind, name }, definition, sources });
}

const CREATABLE: Alternatives<Statement> = {
  ...each(Object.keys(SECURABLES), (phrase) => change((SECURABLES[phrase] as () => Command)())),
  ...each(PRINCIPAL_KINDS, (kind) => change(principal(kind))),
  WORKSPACE: () => change(workspace()),
  'GOVERNED TAG': () => change(governedTag()),
  WIDGET: widget,
  'OR REPLACE': () => change(replacement()),
  'OR REFRESH': () => refreshed(replacement()),
};

export const create = rule('create', (): Statement => choose(CREATABLE));

export const temporaryView = rule('temporaryView', (): Statement => {
  words('CREATE');
  flag('OR REPLACE');
  choose(each(['TEMPORARY VIEW', 'TEMP VIEW'], () => null));
  const name = simpleName();
  freeText(() => at('AS') && !isText(1));
  words('AS');
  return { type: 'temporaryView', name, ...query() };
});
