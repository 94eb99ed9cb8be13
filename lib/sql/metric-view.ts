import { isCollection, isScalar, parseDocument, visit } from 'yaml';
import { codeTokensOf, spellingOf } from './lexer';
import { distinctSources, sourcesIn } from './sources';
import type { SourceRef } from './statements';
import { MAX_NESTING, syntaxError, TOO_DEEP } from './syntax-error';

/** Keys whose value is a SQL expression, which may hold a subquery or a call. */
const EXPRESSION_KEYS: readonly unknown[] = ['expr', 'filter', 'on'];

/** What a metric view's YAML reads: its `source`, that of each join at any depth, and what its expressions name. */
export function metricViewSources(yaml: string): SourceRef[] {
  // Checking keys for repeats takes quadratic time, and every repeat is read below anyway.
  const document = parseDocument(yaml, { uniqueKeys: false, prettyErrors: false, schema: 'failsafe' });
  const [error] = document.errors;
  if (error?.code === 'RESOURCE_EXHAUSTION') syntaxError(TOO_DEEP, 0);
  if (error) {
    const line = yaml.slice(0, error.pos[0]).split('\n').length;
    syntaxError(`The metric view's YAML is not valid, on line ${line} of it.`, 0);
  }
  const found: SourceRef[][] = [];
  let hasSource = false;
  visit(document, {
    Collection(_, __, path) {
      if (path.filter(isCollection).length >= MAX_NESTING) syntaxError(TOO_DEEP, 0);
    },
    Pair(_, { key, value }, path) {
      if (!isScalar(key)) syntaxError("A key in a metric view's YAML must be plain text.", 0);
      const isSource = key.value === 'source';
      if (!isSource && !EXPRESSION_KEYS.includes(key.value)) return;
      if (!isScalar(value)) syntaxError(`A metric view's ${String(key.value)} must be plain text.`, 0);
      const sql = String(value.value);
      hasSource ||= isSource && path.length === 2;
      found.push(sourcesIn(isSource && !isQuery(sql) ? `FROM ${sql}` : sql));
    },
  });
  if (!hasSource) syntaxError("The metric view's YAML names no source.", 0);
  return distinctSources(found.flat());
}

function isQuery(source: string): boolean {
  const [first, second] = codeTokensOf(source);
  return ['SELECT', 'WITH', 'FROM', '('].includes(spellingOf(first)) && second !== undefined && second.image !== '.';
}
