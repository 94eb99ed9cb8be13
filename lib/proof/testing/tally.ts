import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';

/** Counts what a property has met, so that a test can show that it was not vacuous. */
export class Tally {
  private readonly counts = new Map<string, number>();

  add(key: string): void {
    this.counts.set(key, this.of(key) + 1);
  }

  of(key: string): number {
    return this.counts.get(key) ?? 0;
  }

  never(keys: readonly string[]): string[] {
    return keys.filter((key) => this.of(key) === 0);
  }
}

/** `toEqual`, for loops in which building an assertion and its message each time would take most of the run. */
export function expectSame(actual: unknown, expected: unknown, about: () => string): void {
  if (!isDeepStrictEqual(actual, expected)) expect(actual, about()).toEqual(expected);
}
