import type { Column } from '@/lib/commands/details';
import { failExpecting } from './expected';
import {
  action,
  after,
  at,
  choose,
  clauses,
  each,
  flag,
  input,
  listOf,
  peek,
  rule,
  textOf,
  when,
  words,
} from './rules';
import { dottedParts, freeText, isName, isText, simpleName, skipBrackets, taken, text, tokensUntil } from './terms';

const INTERVAL_UNITS = ['YEAR', 'MONTH', 'DAY', 'HOUR', 'MINUTE', 'SECOND', 'TO'];

/** As written. */
export const dataType = rule('dataType', (): string => {
  const tokens = taken(() => {
    let isFirst = true;
    const isInterval = action(() => at('INTERVAL'));
    action(() => isName() || failExpecting('a type', peek(), input().tokens));
    // The first word, and the brackets or units that belong to it.
    tokensUntil(() => {
      const continues = isFirst || at('(') || at('<') || (isInterval && INTERVAL_UNITS.some((unit) => at(unit)));
      isFirst = false;
      return !continues;
    });
    flag('PRECISION');
  });
  return action(() => textOf(tokens));
});

/** `f [USING COLUMNS (...)]`, as written. */
export const mask = rule('mask', (): string => {
  const tokens = taken(() => {
    dottedParts();
    after('USING COLUMNS', skipBrackets);
  });
  return action(() => textOf(tokens));
});

/** `f ON (...)`, as written. */
export const rowFilter = rule('rowFilter', (): string => {
  const tokens = taken(() => {
    dottedParts();
    after('ON', skipBrackets);
  });
  return action(() => textOf(tokens));
});

const atComment = (): boolean => at('COMMENT') && isText(1);

const IGNORED_PROPERTIES = each(
  ['DEFAULT', 'GENERATED', 'CONSTRAINT', 'PRIMARY KEY', 'FOREIGN KEY', 'REFERENCES', 'UNIQUE', 'CHECK'],
  () => freeText(() => at(',') || atComment() || (at('MASK') && isName(1))),
);

/** A view's columns have no type. */
export const column = rule('column', (): Column => {
  const found: Column = { name: simpleName(), type: '' };
  found.type = when('type', () => isName() && !atComment() && !at('MASK'), dataType) ?? '';
  clauses({
    COMMENT: () => (found.comment = text()),
    MASK: () => (found.mask = mask()),
    ...each(['NOT NULL', 'NULL', 'FIRST'], () => null),
    ...each(['COLLATE', 'AFTER'], simpleName),
    ...IGNORED_PROPERTIES,
  });
  return found;
});

const TABLE_CONSTRAINTS = each(['CONSTRAINT', 'PRIMARY KEY', 'FOREIGN KEY', 'UNIQUE', 'CHECK'], (): Column[] => {
  tokensUntil(() => at(','));
  return [];
});

/** `check BOOLEAN` is a column, and `CHECK (...)` a constraint. */
function isConstraint(phrase: string): boolean {
  if (phrase === 'CONSTRAINT') return ['PRIMARY', 'FOREIGN', 'CHECK', 'UNIQUE', 'EXPECT'].some((word) => at(word, 2));
  return phrase.endsWith('KEY') || at('(', 1);
}

const columnOrConstraint = rule('columnOrConstraint', (): Column[] =>
  choose({ ...TABLE_CONSTRAINTS, '': () => [column()] }, isConstraint),
);

export const columnList = rule('columnList', (): Column[] => {
  words('(');
  const entries = when(
    'columns',
    () => !at(')'),
    () => listOf(columnOrConstraint),
  );
  words(')');
  return action(() => entries?.flat() ?? []);
});
