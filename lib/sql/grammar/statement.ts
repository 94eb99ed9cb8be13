import type { Command } from '@/lib/commands/schema';
import { PRINCIPAL_KINDS, type PrincipalKind } from '@/lib/evaluator/facts';
import type { ObjectRef } from '@/lib/evaluator/names';
import { change, type Statement } from '../statements';
import { syntaxError } from '../syntax-error';
import { alter } from './alter';
import { create } from './create';
import { deny, grant, revoke } from './grants';
import { describe, show } from './queries';
import { action, at, atEnd, choose, clauses, each, flag, peek, rule, words, type Alternatives } from './rules';
import {
  defined,
  dottedParts,
  isName,
  joined,
  kindWord,
  label,
  objectName,
  securable,
  simpleName,
  tag,
  text,
} from './terms';

const dropObject = rule('dropObject', (): Command => {
  const kind = kindWord();
  const ifExists = flag('IF EXISTS');
  const object = { kind, name: objectName() };
  let cascade: true | undefined;
  clauses({ CASCADE: () => (cascade = true), ...each(['RESTRICT', 'PURGE'], () => null) });
  return defined({ type: 'drop', object, ifExists, cascade });
});

const dropPrincipal = rule('dropPrincipal', (kind: PrincipalKind): Command =>
  defined({ type: 'dropPrincipal', kind, ifExists: flag('IF EXISTS'), name: simpleName() }),
);

const drop = rule('drop', (): Statement =>
  change(
    choose<Command>({
      ...each(PRINCIPAL_KINDS, dropPrincipal),
      'GOVERNED TAG': () => ({ type: 'dropGovernedTag', key: label() }),
      '': dropObject,
    }),
  ),
);

/** A securable, or `COLUMN table.column`. */
const objectOrColumn = rule('objectOrColumn', (): { object: ObjectRef; column?: string } => {
  const column = (): { object: ObjectRef; column?: string } => {
    const parts = dottedParts();
    return action(() => {
      if (parts.length < 2) syntaxError('Expected the column as table.column.', peek(-1).startOffset);
      return { object: { kind: 'TABLE', name: joined(parts.slice(0, -1)) }, column: parts.at(-1) };
    });
  };
  return choose({ COLUMN: column, '': () => ({ object: securable() }) }, () => isName(1));
});

const comment = rule('comment', (): Statement => {
  const target = objectOrColumn();
  words('IS');
  return change({ type: 'comment', ...target, text: choose<string | null>({ NULL: () => null, '': text }) });
});

const useCatalog = (): Statement => ({ type: 'use', kind: 'CATALOG', name: catalogName() });
const useSchema = (): Statement => ({ type: 'use', kind: 'SCHEMA', name: objectName() });

/** Databricks also takes it as text. */
const catalogName = rule('catalogName', (): string => joined([label()]));

const use = rule('use', (): Statement =>
  choose(
    { CATALOG: useCatalog, SCHEMA: useSchema, DATABASE: useSchema, '': useSchema },
    () => !atEnd(1) && !at('.', 1),
  ),
);

const STATEMENTS: Alternatives<Statement> = {
  GRANT: grant,
  REVOKE: revoke,
  SHOW: show,
  CREATE: create,
  ALTER: alter,
  DROP: drop,
  USE: use,
  DESCRIBE: describe,
  DESC: describe,
  DENY: deny,
  'COMMENT ON': comment,
  'SET CATALOG': useCatalog,
  'SET TAG ON': () => change({ type: 'setTags', ...objectOrColumn(), tags: [tag()] }),
  'UNSET TAG ON': () => change({ type: 'unsetTags', ...objectOrColumn(), keys: [label()] }),
};

export const statement = rule('statement', (): Statement => choose(STATEMENTS));
