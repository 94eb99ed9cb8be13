import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createTestDatabase } from '@/lib/store/testing';
import { runScenario } from './run';
import { parseScenario } from './schema';

const FOLDER = 'e2e/scenarios';
const scenarioIn = (file) => parseScenario(readFileSync(`${FOLDER}/${file}`, 'utf8'));

/** Each step gets a store that has just loaded the database. */
function reloadedEachTime() {
  let database;
  let store;
  onTestFinished(() => database?.dispose());
  return async (clock) => {
    database ??= await createTestDatabase({ clock });
    await store?.close();
    return (store = await database.open());
  };
}

describe.each(readdirSync(FOLDER))('%s', (file) => {
  test('in memory', async () => expect(await runScenario(scenarioIn(file))).toEqual([]));

  test('through the database, reloaded between steps', async () =>
    expect(await runScenario(scenarioIn(file), reloadedEachTime())).toEqual([]));
});
