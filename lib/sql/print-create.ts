import type { Column, Pair } from '@/lib/commands/details';
import type { CommandOf } from '@/lib/commands/schema';
import { codeTokensOf, spellingOf } from './lexer';
import { quoteText } from './literals';
import { bracketed, printName, printSimpleName, spaced, textClause, type Piece } from './print-names';

type Create = CommandOf<'create'>;

export function printColumn({ name, type, comment, mask }: Column): string {
  return spaced(printSimpleName(name), type, textClause('COMMENT', comment), mask && `MASK ${mask}`);
}

function printOptions(options: readonly Pair[]): Piece {
  const print = ({ key, value }: Pair): string =>
    `${/^[a-z_]\w*$/.test(key) ? key : quoteText(key)} ${quoteText(value)}`;
  return options.length > 0 && `OPTIONS ${bracketed(options, print)}`;
}

function kindPhrase({ kind, subtype, connection }: Create): string {
  if (kind === 'METRIC VIEW') return 'VIEW';
  if (kind === 'CATALOG' && connection !== undefined) return 'FOREIGN CATALOG';
  return subtype === 'EXTERNAL' || subtype === 'STREAMING' ? `${subtype} ${kind}` : kind;
}

/** COMMENT and SQL SECURITY go between the signature and the body. */
function printRoutine({ definition = '', subtype }: Create, comment: Piece): string {
  let depth = 0;
  const body = codeTokensOf(definition).find((token) => {
    const word = spellingOf(token);
    depth += word === '(' || word === '<' ? 1 : word === ')' || word === '>' ? -1 : 0;
    return depth <= 0 && ['RETURN', 'AS', 'BEGIN'].includes(word);
  });
  const at = body?.startOffset ?? definition.length;
  const signature = definition.slice(0, at).replace(/ $/, '');
  return spaced(signature, subtype && `SQL SECURITY ${subtype}`, comment, definition.slice(at));
}

function afterName(command: Create): Piece[] {
  const { kind, path, credential, connection, share, columns, rowFilter, definition, sources } = command;
  const { properties = [], authorizedPaths } = command;
  const comment = textClause('COMMENT', command.comment);
  const withCredential = (phrase: string): Piece =>
    credential !== undefined && `WITH (${phrase} ${printName(credential)})`;
  switch (kind) {
    case 'CATALOG':
    case 'SCHEMA': {
      const paths = authorizedPaths ? [{ key: 'authorized_paths', value: authorizedPaths.join(',') }] : [];
      return [
        connection !== undefined && `USING CONNECTION ${printName(connection)}`,
        share && `USING SHARE ${printName(`${share.provider}.${share.name}`)}`,
        textClause('MANAGED LOCATION', path),
        comment,
        printOptions([...properties, ...paths]),
      ];
    }
    case 'METRIC VIEW':
      return [
        columns && bracketed(columns, printColumn),
        'WITH METRICS LANGUAGE YAML',
        comment,
        `AS $$${definition}$$`,
      ];
    case 'TABLE':
    case 'VIEW':
    case 'MATERIALIZED VIEW':
    case 'VOLUME':
      return [
        columns && bracketed(columns, printColumn),
        definition === undefined && sources?.[0] && `LIKE ${printName(sources[0].name)}`,
        textClause('LOCATION', path),
        withCredential('CREDENTIAL'),
        rowFilter && `WITH ROW FILTER ${rowFilter}`,
        comment,
        definition && `AS ${definition}`,
      ];
    case 'FUNCTION':
    case 'PROCEDURE':
      return [printRoutine(command, comment)];
    case 'EXTERNAL LOCATION':
      return [textClause('URL', path), withCredential('STORAGE CREDENTIAL'), comment];
    case 'CONNECTION':
      return [
        `TYPE ${printSimpleName(properties.find(({ key }) => key === 'type')?.value ?? 'unknown')}`,
        printOptions(properties.filter(({ key }) => key !== 'type')),
        withCredential('SERVICE CREDENTIAL'),
        comment,
      ];
    default:
      return [command.subtype === 'MARKETPLACE' && 'MARKETPLACE', comment];
  }
}

export function printCreate(command: Create): string {
  const { orReplace, ifNotExists, name } = command;
  const opening = ['CREATE', orReplace && 'OR REPLACE', kindPhrase(command), ifNotExists && 'IF NOT EXISTS'];
  return spaced(...opening, printName(name), ...afterName(command));
}
