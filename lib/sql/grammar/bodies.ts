import type { IToken } from 'chevrotain';
import { DollarText, spellingOf } from '../lexer';
import { textValue } from '../literals';
import { metricViewSources } from '../metric-view';
import { sourcesIn } from '../sources';
import type { SourceRef } from '../statements';
import { blaming, syntaxError } from '../syntax-error';
import { failExpecting } from './expected';
import { action, at, choose, clauses, each, input, peek, rule, textOf, token, when } from './rules';
import { defined, lostSemicolon, restOfStatement, simpleName, skipBrackets, taken, text, tokensUntil } from './terms';
import { dataType } from './columns';

export interface Body {
  definition: string;
  sources: SourceRef[];
}

const MAX_BODY_LENGTH = 1_000_000;
const QUERY_OPENINGS = ['SELECT', 'WITH', 'VALUES', 'TABLE', 'FROM', '('];

function bodyOf(first: IToken, definition: string, findSources: (body: string) => SourceRef[]): Body {
  if (definition.length > MAX_BODY_LENGTH) syntaxError('A body has at most 1,000,000 characters.', first.startOffset);
  return { definition, sources: blaming(first.startOffset, () => findSources(definition)) };
}

export const query = rule('query', (): Body => {
  const first = action(() => peek());
  action(() => QUERY_OPENINGS.some((word) => at(word)) || failExpecting('SELECT|WITH', first, input().tokens));
  const tokens = restOfStatement();
  return action(() => bodyOf(first, textOf(tokens), sourcesIn));
});

const yaml = rule('yaml', (): Body => {
  const found = token(DollarText);
  return action(() => bodyOf(found, textValue(found), metricViewSources));
});

export const atYaml = (): boolean => peek().tokenType === DollarText;

export const queryOrYaml = rule('queryOrYaml', (): Body => {
  const fromYaml = when('yaml', atYaml, yaml);
  return (
    when('query', () => !fromYaml, query) ??
    fromYaml ??
    action(() => failExpecting('SELECT|WITH', peek(), input().tokens))
  );
});

export interface Routine extends Body {
  comment?: string;
  subtype?: string;
}

/** The definition is the signature and the body, without the COMMENT and SQL SECURITY that are fields of their own. */
export const routine = rule('routine', (): Routine => {
  const fields: Pick<Routine, 'comment' | 'subtype'> = {};
  const signature = [taken(skipBrackets)];
  const keep = (phrase: string, read: () => unknown): void => {
    const opening = action(() => phrase.split(' ').map((_, index, all) => peek(index - all.length)));
    const rest = taken(read);
    action(() => signature.push([...opening, ...rest]));
  };
  clauses({
    COMMENT: () => (fields.comment = text()),
    'SQL SECURITY': () => (fields.subtype = choose(each(['DEFINER', 'INVOKER'], String))),
    ...each(['RETURNS'], (phrase) => keep(phrase, dataType)),
    ...each(['LANGUAGE', 'DEFAULT COLLATION', 'PARAMETER STYLE'], (phrase) => keep(phrase, simpleName)),
    ...each(['HANDLER'], (phrase) => keep(phrase, text)),
    ...each(['ENVIRONMENT'], (phrase) => keep(phrase, skipBrackets)),
    ...each(['DETERMINISTIC', 'NOT DETERMINISTIC', 'CONTAINS SQL', 'READS SQL DATA', 'MODIFIES SQL DATA'], (phrase) =>
      keep(phrase, () => null),
    ),
  });
  const first = action(() => peek());
  const tokens = tokensUntil(() => false);
  return action(() => {
    checkRoutineBody(first, tokens);
    const body = bodyOf(first, textOf(tokens), sourcesIn);
    return defined({ ...fields, ...body, definition: [...signature.map(textOf), body.definition].join(' ') });
  });
});

function checkRoutineBody(first: IToken, tokens: readonly IToken[]): void {
  const { lastVerbOffset, tokens: all } = input();
  const start = spellingOf(first) === 'AS' ? 1 : 0;
  const isBlock = spellingOf(tokens[start]) === 'BEGIN' || spellingOf(tokens[start + 1]) === ':';
  if (isBlock && spellingOf(first) !== 'RETURN') {
    const end = tokens.findLastIndex((candidate) => spellingOf(candidate) === 'END');
    // Only a label may follow the END.
    const extra = tokens[end + 2];
    if (end < 0) syntaxError('This BEGIN has no END.', first.startOffset);
    if (extra) lostSemicolon((tokens[end + 1] as IToken).startOffset);
  } else if (spellingOf(first) === 'RETURN' && tokens.length > 1) {
    if (lastVerbOffset > first.startOffset) lostSemicolon(lastVerbOffset);
  } else if (start === 0 || tokens.length !== 2 || tokens[1]?.tokenType !== DollarText) {
    failExpecting('RETURN and an expression|AS BEGIN ... END|AS $$...$$', first, all);
  }
}
