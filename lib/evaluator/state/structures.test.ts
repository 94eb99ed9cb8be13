// The laws in lib/proof use worlds too small to fill a chunk, a table of siblings or a branch of ids.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { censusOf, emptyCrowd } from '../census';
import { compareSiblings } from '../order';
import { Index } from './fact-index';
import { IdLayer } from './id-layer';
import { IdSets } from './id-sets';
import { IdTable } from './id-table';
import { Siblings } from './siblings';
import { State } from './state';
import { TextLayer } from './text-layer';

const RUNS = { seed: 1, numRuns: 30 };
const byId = (a, b) => a.id - b.id;
const range = (count) => Array.from({ length: count }, (_, at) => at);

/** Each step writes to one of the versions so far, or forks it. */
const steps = (write) =>
  fc.array(fc.record({ version: fc.nat(), forks: fc.nat(5).map((die) => die === 0), write }), {
    minLength: 40,
    maxLength: 80,
  });

function play(script, first, fork, apply) {
  const versions = [{ real: first, model: new Map() }];
  for (const { version, forks, write } of script) {
    const { real, model } = versions[version % versions.length];
    if (forks) versions.push({ real: fork(real), model: new Map(model) });
    else apply(real, model, write);
  }
  return versions;
}

test.each([
  ['id', () => new IdLayer(), fc.constantFrom(0, 1, 31, 32, 8191, 8192, 70_000, 2 ** 24)],
  ['text', () => new TextLayer(), fc.constantFrom('', 'a', 'Aa', 'BB', 'é', 's3://bucket/a')],
])('a layer by %s and its forks each hold what was written to them alone', (_, make, key) => {
  const property = fc.property(steps(fc.tuple(key, fc.option(fc.nat(), { freq: 3 }))), (script) => {
    const versions = play(
      script,
      make(),
      (layer) => layer.fork(),
      (layer, model, [at, value]) => {
        if (value === null) {
          layer.set(at, undefined);
          model.delete(at);
        } else {
          layer.edit(at, (shared = []) => [...shared]).push(value);
          model.set(at, [...(model.get(at) ?? []), value]);
        }
      },
    );
    for (const { real, model } of versions) {
      expect(new Map(real.entries())).toEqual(model);
      for (const {
        write: [at],
      } of script)
        expect(real.get(at)).toEqual(model.get(at));
    }
  });
  fc.assert(property, RUNS);
});

test('a number that is no id finds nothing, though its low bits are one', () => {
  const layer = new IdLayer();
  layer.set(5, 'five');
  expect([2 ** 32 + 5, 5.5, -5, NaN].map((id) => layer.get(id))).toEqual([undefined, undefined, undefined, undefined]);
});

test('an index keeps a group in order while it grows into chunks and shrinks again, in every fork', () => {
  const stretch = fc.record({
    start: fc.nat(1500),
    count: fc.constantFrom(1, 20, 3000),
    stride: fc.constantFrom(1, 2, 3),
    present: fc.boolean(),
  });
  const property = fc.property(steps(stretch), (script) => {
    const versions = play(
      script,
      new Index(new IdLayer()),
      (index) => index.fork(),
      (index, model, write) => {
        for (const step of range(write.count)) {
          const fact = { id: write.start + step * write.stride, version: write.start };
          index.update(7, fact, write.present);
          if (write.present) model.set(fact.id, fact);
          else model.delete(fact.id);
        }
      },
    );
    for (const { real, model } of versions) {
      expect(JSON.stringify(real.view(7))).toBe(JSON.stringify([...model.values()].sort(byId)));
      expect(real.count(7)).toBe(model.size);
    }
  });
  fc.assert(property, { ...RUNS, numRuns: 10 });
});

test('siblings are found by namespace and name, and stay in order, as they come and go', () => {
  const child = fc.record({ kind: fc.constantFrom('TABLE', 'VIEW', 'VOLUME'), name: fc.nat(40).map((n) => `n${n}`) });
  const edits = fc.array(fc.tuple(child, fc.boolean(), fc.boolean()), { minLength: 300, maxLength: 400 });
  const namespaceOf = ({ kind }) => (kind === 'VIEW' ? 'TABLE' : kind);
  const property = fc.property(edits, (script) => {
    let siblings = new Siblings();
    const model = new Map();
    for (const [object, present, looks] of script) {
      siblings.update(object, present);
      if (present) model.set(namespaceOf(object) + object.name, object);
      else model.delete(namespaceOf(object) + object.name);
      if (looks && present) siblings.sorted();
      else if (looks) siblings = new Siblings(siblings);
    }
    expect(siblings.sorted()).toEqual([...model.values()].sort(compareSiblings));
    expect(siblings.size).toBe(model.size);
    for (const [object] of script) {
      expect(siblings.named(namespaceOf(object), object.name)).toBe(model.get(namespaceOf(object) + object.name));
    }
  });
  fc.assert(property, RUNS);
});

const grants = range(5000).map((at) => ({
  id: at + 1,
  securableId: [3, 5000, 2 ** 23][at % 3],
  granteeId: at % 2 ? 9 : (at * 7919) % 4099,
}));
const adding = (type, facts) => facts.map((after) => ({ type, before: null, after }));
const grantsIn = (state) =>
  JSON.stringify([state.grantsTo.entries(), [3, 5000, 2 ** 23].map((id) => state.grantsOn(id))]);

test('loading at once, and applying with pauses, give what applying gives', async () => {
  const [applied, loaded, paced] = [new State(), new State(), new State()];
  applied.apply(adding('grant', grants));
  loaded.load('grant', grants.toReversed());
  expect(grantsIn(loaded)).toBe(grantsIn(applied));

  let pauses = 0;
  await paced.applyPaced(adding('grant', grants), async () => void pauses++);
  expect(grantsIn(paced)).toBe(grantsIn(applied));
  expect(pauses).toBeGreaterThan(1);
});

test('a change of members keeps what the census knows of other groups, and of no group around it', () => {
  const state = new State();
  const principal = (id, kind) => ({ id, kind, name: `p${id}`, active: true, workspaceId: null });
  const [OUTER, INNER, OTHER, ANN, BOB] = [3, 4, 5, 6, 7];
  state.load('principal', [
    ...[2, OUTER, INNER, OTHER].map((id) => principal(id, 'GROUP')),
    principal(ANN, 'USER'),
    principal(BOB, 'USER'),
  ]);
  state.load('membership', [
    { id: 8, groupId: OUTER, memberId: INNER },
    { id: 9, groupId: OTHER, memberId: ANN },
  ]);
  const idsIn = (version, groupId) => {
    const crowd = emptyCrowd();
    censusOf(version).addHolder(version, crowd, groupId, 0);
    return censusOf(version)
      .roster.peopleIn(crowd)
      .map(({ id }) => id);
  };
  expect([idsIn(state, OUTER), idsIn(state, OTHER)]).toEqual([[], [ANN]]);

  const fork = state.fork();
  fork.apply(adding('membership', [{ id: 10, groupId: INNER, memberId: BOB }]));
  expect([idsIn(fork, OUTER), idsIn(state, OUTER)]).toEqual([[BOB], []]);
  expect(censusOf(fork).membersOfGroup(fork, OTHER, 0)).toBe(censusOf(state).membersOfGroup(state, OTHER, 0));
});

/** Many are equal modulo 256, and so pass each other's filter. */
const clashingId = fc.oneof(
  fc.integer({ min: 1, max: 600 }),
  fc.integer({ min: 1, max: 40 }).map((at) => 256 * at),
  fc.integer({ min: 2 ** 31 - 300, max: 2 ** 31 - 1 }),
);

test('each of many sets of ids holds its own and no others', () => {
  const lists = fc.array(fc.uniqueArray(clashingId, { maxLength: 90, size: 'max' }), { minLength: 12 });
  const property = fc.property(lists, (unsorted) => {
    const sets = new IdSets();
    const added = unsorted.map((ids) => ids.toSorted((a, b) => a - b)).map((ids) => [ids, sets.add(ids)]);
    const asked = [-1, 0, ...new Set(unsorted.flat())].sort((a, b) => a - b);
    for (const [ids, set] of added) {
      expect(sets.list(set)).toEqual(ids);
      expect(asked.filter((id) => sets.has(set, id))).toEqual(ids);
    }
  });
  fc.assert(property, RUNS);
});

test('a table of ids holds what a map does, however many it expected', () => {
  const writes = fc.array(fc.tuple(clashingId, fc.nat(255), fc.boolean()), { maxLength: 300, size: 'max' });
  const property = fc.property(writes, fc.nat(40), (script, expected) => {
    const table = new IdTable(expected);
    const model = new Map();
    for (const [id, value, swaps] of script) {
      const was = model.get(id) ?? 0;
      if (swaps) expect(table.swap(id, value)).toBe(was);
      else table.addBits(id, value);
      model.set(id, swaps ? value : was | value);
    }
    const ids = [-1, ...range(700), ...model.keys()];
    expect(ids.map((id) => table.get(id))).toEqual(ids.map((id) => model.get(id) ?? 0));
  });
  fc.assert(property, { ...RUNS, examples: [[range(9).map((at) => [at + 1, 1, true]), 0]] });
});
