import type { Command, CommandOf } from '@/lib/commands/schema';
import { PRINCIPAL_KINDS, type PrincipalKind } from '@/lib/evaluator/facts';
import type { ObjectRef } from '@/lib/evaluator/names';
import { change, type Statement } from '../statements';
import { atYaml, queryOrYaml } from './bodies';
import { column, columnList, dataType, mask, rowFilter } from './columns';
import { action, after, at, choose, clauses, each, flag, listOf, rule, when, words, type Alternatives } from './rules';
import {
  defined,
  dottedParts,
  freeText,
  isName,
  kindWord,
  labels,
  METASTORE,
  newName,
  objectName,
  restOfStatement,
  simpleName,
  skipBrackets,
  tags,
  text,
} from './terms';

const changes = (commands: Command[]): Statement => ({ type: 'change', commands });

/** A list that may stand in brackets. */
function bracketedList<Item>(read: () => Item): Item[] {
  const opened = flag('(');
  const items = listOf(read);
  when(
    'close',
    () => opened === true,
    () => words(')'),
  );
  return items;
}

const addColumns = rule('addColumns', (object: ObjectRef): Statement => {
  const listed = when('list', () => at('('), columnList);
  const bare = when(
    'bare',
    () => !listed,
    () => listOf(column),
  );
  return change({ type: 'addColumns', object, columns: listed ?? bare ?? [] });
});

const dropColumns = rule('dropColumns', (object: ObjectRef): Statement => {
  const ifExists = flag('IF EXISTS');
  return change(defined({ type: 'dropColumns', object, ifExists, columns: bracketedList(simpleName) }));
});

const renameColumn = rule('renameColumn', (object: ObjectRef): Statement => {
  const name = simpleName();
  words('TO');
  return change({ type: 'alterColumn', object, column: name, renameTo: simpleName() });
});

const columnChange = rule('columnChange', (object: ObjectRef): Command[] => {
  const target = { object, column: simpleName() };
  const alter = (fields: Partial<CommandOf<'alterColumn'>>): Command[] => [
    { type: 'alterColumn', ...target, ...fields },
  ];
  return choose<Command[]>({
    COMMENT: () => [{ type: 'comment', ...target, text: text() }],
    'SET TAGS': () => [{ type: 'setTags', ...target, tags: tags() }],
    'UNSET TAGS': () => [{ type: 'unsetTags', ...target, keys: labels() }],
    'SET MASK': () => alter({ mask: mask() }),
    'DROP MASK': () => alter({ mask: null }),
    ...each(['TYPE', 'SET DATA TYPE'], () => alter({ dataType: dataType() })),
    ...each(['SET NOT NULL', 'DROP NOT NULL', 'SET DEFAULT', 'DROP DEFAULT', 'FIRST', 'AFTER', 'SYNC'], () => {
      freeText(() => at(','));
      return [];
    }),
  });
});

const alterColumns = rule('alterColumns', (object: ObjectRef): Statement => {
  const commands = listOf(() => columnChange(object)).flat();
  return commands.length > 0 ? changes(commands) : { type: 'skipped', what: 'ALTER COLUMN' };
});

const asset = rule('asset', (object: ObjectRef, present: boolean): Statement => {
  const named = { kind: kindWord(), name: objectName() };
  clauses({
    COMMENT: text,
    PARTITION: skipBrackets,
    AS: dottedParts,
    ...each(['WITH HISTORY', 'WITHOUT HISTORY'], () => null),
  });
  return change({ type: 'setAsset', object, asset: named, present });
});

/** Changes to an object that say nothing about access. */
const IGNORED_ACTIONS = each(
  `SET TBLPROPERTIES, UNSET TBLPROPERTIES, SET DBPROPERTIES, SET PROPERTIES, UNSET PROPERTIES, ADD CONSTRAINT,
  DROP CONSTRAINT, DROP PRIMARY KEY, DROP FOREIGN KEY, DROP FEATURE, CLUSTER BY, ADD PRIMARY KEY, ADD FOREIGN KEY,
  ADD PARTITION, ADD IF NOT EXISTS PARTITION, DROP PARTITION, DROP IF EXISTS PARTITION, RECOVER PARTITIONS,
  ENABLE PREDICTIVE OPTIMIZATION, DISABLE PREDICTIVE OPTIMIZATION, INHERIT PREDICTIVE OPTIMIZATION, DEFAULT COLLATION,
  ADD SCHEDULE, ALTER SCHEDULE, DROP SCHEDULE, OPTIONS`.split(/,\s+/),
  (phrase): Statement => {
    restOfStatement();
    return { type: 'skipped', what: `ALTER ... ${phrase}` };
  },
);

/** YAML can only redefine a metric view. */
function redefinition(object: ObjectRef): Statement {
  const target = action(() => (atYaml() ? { ...object, kind: 'METRIC VIEW' } : object));
  return change({ type: 'redefine', object: target, ...queryOrYaml() });
}

const OWNER_PHRASES = ['OWNER TO', 'SET OWNER TO'];

function ownerChange(object: ObjectRef): Alternatives<Statement> {
  return each(OWNER_PHRASES, () => change({ type: 'setOwner', object, owner: simpleName() }));
}

const alterObject = rule('alterObject', (): Statement => {
  const object = { kind: kindWord(), name: objectName() };
  return choose<Statement>(
    {
      ...ownerChange(object),
      'RENAME TO': () => change({ type: 'rename', object, to: newName() }),
      'SET TAGS': () => change({ type: 'setTags', object, tags: tags() }),
      'UNSET TAGS': () => change({ type: 'unsetTags', object, keys: labels() }),
      'SET ISOLATED': () => change({ type: 'setIsolation', object, isolated: true }),
      'SET OPEN': () => change({ type: 'setIsolation', object, isolated: false }),
      'BIND WORKSPACE': () =>
        change(defined({ type: 'bind', object, workspace: simpleName(), readOnly: flag('READ ONLY') })),
      'UNBIND WORKSPACE': () => change({ type: 'unbind', object, workspace: simpleName() }),
      AS: () => redefinition(object),
      'ADD VERSION': () => change(defined({ type: 'addVersion', object, comment: after('COMMENT', text) })),
      'SET ROW FILTER': () => change({ type: 'setRowFilter', object, filter: rowFilter() }),
      'DROP ROW FILTER': () => change({ type: 'setRowFilter', object, filter: null }),
      ...each(['ADD COLUMNS', 'ADD COLUMN'], () => addColumns(object)),
      ...each(['DROP COLUMNS', 'DROP COLUMN'], () => dropColumns(object)),
      'RENAME COLUMN': () => renameColumn(object),
      ...IGNORED_ACTIONS,
      ...each(['ALTER COLUMN', 'CHANGE COLUMN', 'ALTER', 'CHANGE'], () => alterColumns(object)),
      ADD: () => asset(object, true),
      REMOVE: () => asset(object, false),
    },
    // A foreign catalog's options include its authorized paths, which do bear on access.
    (phrase) => phrase !== 'OPTIONS' || object.kind === 'CONNECTION',
  );
});

const principalKind = rule('principalKind', (): PrincipalKind => choose(each(PRINCIPAL_KINDS, (kind) => kind)));

/** `earlier` is the kind of the member before it in the list, which holds until another is given. */
const member = rule('member', (earlier?: PrincipalKind): { memberKind?: PrincipalKind; member: string } => {
  const atKind = (): boolean => at('SERVICE PRINCIPAL') || ((at('USER') || at('GROUP')) && (isName(1) || !earlier));
  return defined({ memberKind: when('kind', atKind, principalKind) ?? earlier, member: simpleName() });
});

const members = rule('members', (group: string, present: boolean): Statement => {
  let last: ReturnType<typeof member> | undefined;
  return changes(listOf(() => ({ type: 'setMember', group, present, ...(last = member(last?.memberKind)) })));
});

const alterGroup = rule('alterGroup', (): Statement => {
  const name = simpleName();
  return choose({
    ADD: () => members(name, true),
    ...each(['DROP', 'REMOVE'], () => members(name, false)),
    'RENAME TO': () => change({ type: 'renameGroup', name, to: simpleName() }),
  });
});

const alterAccount = rule('alterAccount', (): Statement => {
  const name = simpleName();
  return choose({
    ACTIVATE: () => change({ type: 'setActive', name, active: true }),
    DEACTIVATE: () => change({ type: 'setActive', name, active: false }),
    'SET ACCOUNT ADMIN': () => change({ type: 'setAccountAdmin', name, accountAdmin: true }),
    'UNSET ACCOUNT ADMIN': () => change({ type: 'setAccountAdmin', name, accountAdmin: false }),
  });
});

export const alter = rule('alter', (): Statement => {
  return choose({
    GROUP: alterGroup,
    ...each(['USER', 'SERVICE PRINCIPAL'], alterAccount),
    METASTORE: () => choose(ownerChange(METASTORE)),
    '': alterObject,
  });
});
