import { expect, test } from 'vitest';
import { runScenario } from './run';
import { parseScenario } from './schema';

const withStep = (step) => `users: [ana@example.com]
groups: { staff: [team], team: [ana@example.com] }
steps:
  - run: CREATE TABLE t (id INT); CREATE RECIPIENT r; GRANT SELECT ON t TO staff
  - ${step}`;

test.each([
  ['{ who: ana@example.com, can: SELECT ON t }', /Expected yes.*Missing: USE SCHEMA on schema main.default/],
  ['{ who: admin@example.com, cannot: SELECT ON t }', /Expected no.*owns table main.default.t/],
  [
    '{ who: team, cannot: SELECT ON t, missing: [SELECT ON t] }',
    /not found: SELECT ON TABLE main.default.t.*not expected: USE SCHEMA/,
  ],
  ['{ who: team, cannot: SELECT ON t, because: [] }', /not expected: MISSING/],
  ['{ who: team, cannot: SELECT ON absent }', /NOT_FOUND/],
  ['{ who: team, cannotSee: TABLE absent }', /NOT_FOUND/],
  ['{ who: nobody, cannot: SELECT ON t }', /PRINCIPAL_NOT_FOUND/],
  ['{ who: team, cannot: EXECUTE ON t }', /NOT_APPLICABLE/],
  ['{ who: team, sees: TABLE t }', /team does not see table main.default.t/],
  ['{ who: team, cannotSee: CATALOG main }', /team sees catalog main/],
  [
    '{ whoCan: SELECT ON t, are: [Ana@example.com] }',
    /not found: ana@example.com.*not expected: admin@example.com.\nana@example.com cannot/,
  ],
  ['{ who: admin@example.com, reaches: select, are: [] }', /not expected: main.default.t/],
  ['{ recipient: r, reads: TABLE t }', /r cannot read/],
  ['{ run: SHOW CATALOGS, fails: INVALID }', /Expected INVALID, and the script ran/],
  ['{ run: DROP TABLE u, fails: INVALID }', /Expected INVALID. NOT_FOUND/],
  ['{ run: DROP TABLE u, in: nowhere, fails: NOT_FOUND }', /no workspace/],
  ['{ run: SHOW CATALOGS, as: nobody, fails: PRINCIPAL_NOT_FOUND }', /nobody/],
  ['{ run: SHOW CATALOGS, rows: [] }', /not expected: \["main"/],
  ['{ run: SHOW CATALOGS, rows: [[main], [main]] }', /not found: \["main"\]/],
])('%s fails', async (step, message) => {
  expect(await runScenario(parseScenario(withStep(step)))).toEqual([
    { step: 2, line: 5, message: expect.stringMatching(message) },
  ]);
});

test('a short expected row does not take the match of a longer one', async () => {
  const step = '{ run: GRANT MODIFY ON t TO staff; SHOW GRANTS ON t, rows: [[staff], [staff, SELECT]] }';
  expect(await runScenario(parseScenario(withStep(step)))).toEqual([]);
});

test.each([
  [withStep('{ who: team, can: SELECT ON t, missing: [] }'), 5, /"missing"/],
  [withStep('{ who: team, cant: SELECT ON t }'), 5, /has who, cant/],
  [withStep('{ who: team, can: SELECT ON t, cannot: SELECT ON t }'), 5, /"cannot"/],
  [withStep('{ whoCan: SELECT ON t }'), 5, /are/],
  [withStep('{ run: SHOW CATALOGS, fails: DENIED }'), 5, /fails/],
  [withStep('clock: tomorrow'), 5, /clock/],
  [withStep('{ run: [ }'), 5, /./],
  [`user: []\n${withStep('clock: 2031-01-01')}`, 1, /"user"/],
  ['', 1, /expected object/],
])('a bad file is refused with its line: %#', (source, line, message) => {
  expect(() => parseScenario(source)).toThrow(
    expect.objectContaining({ position: { line }, message: expect.stringMatching(message) }),
  );
});
