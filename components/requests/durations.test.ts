import { expect, test } from 'vitest';
import { durationsToApprove, durationsToAsk } from './durations';

const DAY = 86_400_000;
const inDays = (durations) => durations.map(({ until }) => until && until / DAY);

test('no end is offered only where no policy limits the duration', () => {
  expect(inDays(durationsToAsk(0, null))).toEqual([1, 7, 14, 30, 90, 180, 365, undefined]);
  expect(inDays(durationsToAsk(0, 14))).toEqual([1, 7, 14]);
  expect(inDays(durationsToAsk(0, 10))).toEqual([1, 7, 10]);
});

test('an extension counts from the present end, or from now once that has passed', () => {
  expect(inDays(durationsToAsk(100 * DAY, 30, 120 * DAY))).toEqual([121, 127, 130]);
  expect(inDays(durationsToAsk(100 * DAY, 10, 50 * DAY))).toEqual([101, 107, 110]);
});

test('an approver is offered only ends before the one asked for', () => {
  expect(inDays(durationsToApprove(0, 14 * DAY, 14 * DAY))).toEqual([undefined, 7, 1]);
  expect(durationsToApprove(0, 14 * DAY, null)[0].label).toBe('As long as the policy allows');
});
