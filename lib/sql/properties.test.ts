import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KEYWORDS } from './keywords';
import { parseScript } from './parse';
import { printStatement } from './print';
import { anyStatement } from './testing/statements';

const seeded = (numRuns) => ({ seed: 20_300_101, numRuns });

test('a printed statement parses back to itself', () => {
  fc.assert(
    fc.property(anyStatement, (statement) => {
      const text = printStatement(statement);
      expect(
        parseScript(text).map((found) => found.statement),
        text,
      ).toEqual([statement]);
    }),
    seeded(4000),
  );
});

const SIGNS = [
  ...'()[]<>,.;:=*|\'"`$\\\n',
  '$$',
  '--',
  '/*',
  '*/',
  '${x}',
  '${y}',
  ':x',
  '::',
  '|>',
  '\n-- COMMAND ----------\n',
];
const BODY_WORDS =
  'BEGIN END CASE JOIN LATERAL STREAM INSERT MERGE UPDATE DELETE RECURSIVE IDENTIFIER RETURN extract t 1';
const fragment = fc.oneof(
  fc.constantFrom(...KEYWORDS),
  fc.constantFrom(...SIGNS),
  fc.constantFrom(...BODY_WORDS.split(' ')),
);
const soup = fc.array(fragment, { maxLength: 14 }).map((fragments) => fragments.join(' '));
const damaged = fc.tuple(anyStatement, fc.nat(), fc.nat(12), soup).map(([statement, at, cut, inserted]) => {
  const text = printStatement(statement);
  const start = at % text.length;
  return text.slice(0, start) + (at % 2 ? inserted : '') + text.slice(start + cut);
});
const cutShort = fc
  .tuple(anyStatement, fc.nat(12))
  .map(([statement, count]) => printStatement(statement).split(' ', count).join(' '));
const OPENINGS = [
  'CREATE VIEW v AS SELECT ',
  'CREATE VIEW v AS SELECT * FROM ',
  'CREATE PROCEDURE p() AS BEGIN ',
  'CREATE TABLE t (a ',
];
const inBody = fc
  .tuple(fc.constantFrom(...OPENINGS), soup, fc.constantFrom('', '; END', ')'))
  .map((parts) => parts.join(''));
const inYaml = fc.string().map((text) => `CREATE VIEW v WITH METRICS LANGUAGE YAML AS $$source: ${text}$$`);

test('no text makes the parser throw anything but a syntax error with a position', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'binary' }), soup, damaged, cutShort, inBody, inYaml), (text) => {
      try {
        parseScript(text, { x: 'a.`b' });
      } catch (error) {
        expect(error, error.stack).toMatchObject({ name: 'GrantlineError', code: 'SYNTAX' });
        expect(error.position.line).toBeGreaterThan(0);
        expect(error.position.column).toBeGreaterThan(0);
      }
    }),
    seeded(12_000),
  );
});

test("a parameter's value never adds a statement, then or when the stored definition is run again", () => {
  const uses = ['${x}', ':x', 'IDENTIFIER(:x)', "'${x}'", '"${x}"', "r'${x}'", '`${x}`', 'a_${x}', "'\\${x}'"];
  const value = fc
    .array(fc.constantFrom(...SIGNS, ' GRANT SELECT ON t TO u '), { maxLength: 6 })
    .map((all) => all.join(''));
  fc.assert(
    fc.property(fc.constantFrom(...uses), value, (use, x) => {
      const [view, ...others] = parseScript(`CREATE VIEW v AS SELECT ${use} FROM t`, { x });
      expect(others).toEqual([]);
      expect(view.statement.commands[0].sources).toEqual([{ privilege: 'SELECT', name: 't' }]);
      expect(parseScript(printStatement(view.statement), { x: 'x', y: 'y' })).toHaveLength(1);
    }),
    seeded(2000),
  );
});
