import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Store } from '../store';
import { addObject, openBareStore, SETUP } from '../testing/facts';
import type { SearchHit } from './find';
import { wordsOf } from './words';

async function allHits(store: Store, text: string, limit = 2) {
  const hits: SearchHit[] = [];
  for (;;) {
    const page = await store.findByWords({ prefixes: wordsOf(text), limit, after: hits.at(-1)?.position });
    hits.push(...page);
    if (page.length < limit) return hits;
  }
}

it('splits text into distinct lower-case words', () => {
  expect(wordsOf('Daily_Sales.2024 — daily Größe, 売上 100%')).toEqual([
    'daily',
    'sales',
    '2024',
    'größe',
    '売上',
    '100',
  ]);
  expect(wordsOf('𠀀'.repeat(100))).toEqual(['𠀀'.repeat(64)]);
});

it('finds names, comments, columns and tags, and follows their changes', async () => {
  const { store } = await openBareStore();
  const { result: object } = await store.write(SETUP, async (draft) => {
    const added = addObject(draft, 'CATALOG', 'daily_sales');
    await draft.setDetail(added.id, 'comment', 'Sales by store');
    await draft.setDetail(added.id, 'tags', [{ key: 'tier', value: 'gold' }]);
    const tags = [{ key: 'pii', value: '' }];
    await draft.setDetail(added.id, 'columns', [{ name: 'store_id', type: 'INT', comment: 'Which shop', tags }]);
    return added;
  });
  const fieldsFor = async (text: string) => (await allHits(store, text)).map((hit) => hit.fields);
  expect(await fieldsFor('sal')).toEqual([['name', 'comment']]);
  expect(await fieldsFor('GOLD sto')).toEqual([['comment', 'tag', 'column']]);
  expect(await fieldsFor('shop pii')).toEqual([['columnComment', 'columnTag']]);
  expect(await fieldsFor('sales silver')).toEqual([]);
  expect(await fieldsFor('%')).toEqual([]);

  const { result: renamed } = await store.write(SETUP, (draft) => draft.edit('securable', object, { name: 'weekly' }));
  expect(await fieldsFor('daily')).toEqual([]);
  expect(await fieldsFor('week sales')).toEqual([['name', 'comment']]);

  await store.write(SETUP, async (draft) => {
    await draft.removeDetails([object.id]);
    draft.remove('securable', [renamed]);
  });
  expect(await store.db.searchWord.count({ where: { securableId: object.id } })).toBe(0);
});

it('pages through exactly the objects that a scan would find, each once', async () => {
  const { store } = await openBareStore();
  const word = fc.string({ unit: fc.constantFrom('a', 'z', 'é', '1', '𠀀'), minLength: 1, maxLength: 3 });
  const phrases = (maxLength: number, numRuns: number) =>
    fc.sample(fc.array(word, { minLength: 1, maxLength }), { seed: 3, numRuns }).map((words) => words.join(' '));
  const { result: objects } = await store.write(SETUP, async (draft) => {
    const made = [];
    for (const [n, comment] of phrases(5, 40).entries()) {
      const name = `${comment.split(' ')[0]}_n${n}`;
      const { id } = addObject(draft, 'CATALOG', name);
      await draft.setDetail(id, 'comment', comment);
      made.push({ id, words: wordsOf(`${name} ${comment}`) });
    }
    return made;
  });
  for (const query of phrases(2, 40)) {
    const expected = objects.filter(({ words }) =>
      wordsOf(query).every((prefix) => words.some((w) => w.startsWith(prefix))),
    );
    const found = (await allHits(store, query)).map((hit) => hit.securableId).sort((a, b) => a - b);
    expect(found, query).toEqual(expected.map(({ id }) => id));
  }
});
