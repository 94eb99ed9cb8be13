import { LISTINGS, type Equality, type Statement } from '../statements';
import { syntaxError } from '../syntax-error';
import { action, after, at, choose, each, flag, listOf, peek, rule, when, words } from './rules';
import {
  defined,
  dottedParts,
  isName,
  isText,
  label,
  METASTORE,
  objectName,
  optionalKind,
  securable,
  simpleName,
  text,
} from './terms';

const showGrants = rule('showGrants', (): Statement => {
  return choose<Statement>({
    'TO RECIPIENT': () => ({ type: 'showRecipientGrants', recipient: objectName() }),
    '': () => {
      const principal = when('principal', () => !at('ON') || (at('ON', 1) && isName(2)), simpleName);
      words('ON');
      return defined({ type: 'showGrants', principal, object: securable() });
    },
  });
});

const listing = rule('listing', (listed: string): Statement => {
  const within = when(
    'within',
    () => at('IN') || at('FROM'),
    () => choose(each(['IN', 'FROM'], objectName)),
  );
  const like = choose({ LIKE: text, '': () => when('pattern', isText, text) });
  return defined({ type: 'show', listing: listed, within, like });
});

const SHOWN = {
  ...each(['GRANTS', 'GRANT'], showGrants),
  ...each(Object.keys(LISTINGS), listing),
  DATABASES: () => listing('SCHEMAS'),
  'USER FUNCTIONS': () => listing('FUNCTIONS'),
};

export const show = rule('show', (): Statement => choose(SHOWN));

export const describe = rule('describe', (): Statement => {
  const describeObject = (): Statement => {
    const kind = optionalKind();
    const extended = flag('EXTENDED', () => isName(1));
    const formatted = flag('FORMATTED', () => isName(1));
    return defined({ type: 'describe', object: { kind, name: objectName() }, extended: extended ?? formatted });
  };
  return choose<Statement>(
    { METASTORE: () => ({ type: 'describe', object: METASTORE }), '': describeObject },
    () => !at('.', 1),
  );
});

const equality = rule('equality', (): Equality => {
  const column = simpleName();
  words('=');
  action(() => isText() || /^\d+$/.test(peek().image) || syntaxError('Expected a value.', peek(-1).startOffset));
  const value = label();
  return action(() => ({ column: column.toLowerCase(), value }));
});

function rowLimit(): number {
  const written = simpleName();
  return action(() =>
    /^\d{1,15}$/.test(written) ? Number(written) : syntaxError('Expected a number.', peek(-1).startOffset),
  );
}

/** The one form of SELECT that is answered. */
export const select = rule('select', (): Statement => {
  words('SELECT');
  const columns = choose({ '*': () => undefined, '': () => listOf(simpleName) });
  words('FROM');
  const parts = dottedParts();
  const where = after('WHERE', () => listOf(equality, 'AND')) ?? [];
  const limit = after('LIMIT', rowLimit);
  return action(() => {
    const [view = '', schema, catalog, ...more] = parts.map((part) => part.toLowerCase()).reverse();
    if (schema !== 'information_schema' || more.length > 0) return { type: 'skipped', what: 'SELECT' };
    return defined({
      type: 'select',
      catalog: catalog === 'system' ? undefined : catalog,
      view,
      columns: columns?.map((column) => column.toLowerCase()),
      where,
      limit,
    });
  });
});
