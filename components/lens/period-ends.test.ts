import { expect, test } from 'vitest';
import { periodEnds } from './period-ends';

const endOf = (day: string) => new Date(`${day}T23:59:59.999`);

test.each([
  ['2026-05-14T09:30', '2026-05-13', '2026-04-30', '2026-03-31'],
  ['2027-01-01T00:00', '2026-12-31', '2026-12-31', '2026-12-31'],
  ['2028-03-31T23:59', '2028-03-30', '2028-02-29', '2027-12-31'],
])('the periods before %s', (now, ...days) => {
  expect(Object.values(periodEnds(new Date(now)))).toEqual(days.map(endOf));
});
