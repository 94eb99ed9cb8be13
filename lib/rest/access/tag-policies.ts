import { z } from 'zod';
import { allowedValuesOf, requireGovernedTag } from '@/lib/commands/governed-tags';
import { runCommand } from '@/lib/commands/run';
import type { GovernedTag } from '@/lib/evaluator/facts';
import { compareText } from '@/lib/evaluator/order';
import { read, write } from '@/lib/gate/gate';
import { endpoint, type Endpoint } from '../endpoint';
import { pageQuery, restPage } from '../paging';
import { uuidOf } from '../securable-type';
import { maskQuery } from './update-mask';

const BASE = '/api/2.1/tag-policies';
const ONE_POLICY = `${BASE}/:key*`;

const valuesBody = z.object({
  values: z
    .array(z.object({ name: z.string() }))
    .nullish()
    .transform((values) => (values ?? []).map(({ name }) => name)),
});
const createBody = valuesBody.extend({ tag_key: z.string() });
const updateQuery = maskQuery('values', 'description');

function shown(tag: GovernedTag): object {
  return { id: uuidOf(tag.id), tag_key: tag.key, values: allowedValuesOf(tag).map((name) => ({ name })) };
}

/** A tag policy is a governed tag. */
export const tagPolicyEndpoints: Endpoint[] = [
  endpoint('GET', BASE, { query: z.object(pageQuery) }, (caller, { query }) =>
    read(caller, ({ state }) => {
      const tags = state.governedTags.values().sort((a, b) => compareText(a.key, b.key));
      const { items, next_page_token } = restPage(tags, query, ({ key }) => key);
      return { tag_policies: items.map(shown), next_page_token };
    }),
  ),
  endpoint('POST', BASE, { body: createBody }, async (caller, { body: { tag_key: key, values } }) => {
    const { result } = await write(caller, async (draft) => {
      await runCommand(draft, { type: 'createGovernedTag', key, values });
      return requireGovernedTag(draft.state, key);
    });
    return shown(result);
  }),
  endpoint('GET', ONE_POLICY, {}, (caller, { params }) =>
    read(caller, ({ state }) => shown(requireGovernedTag(state, params.key))),
  ),
  endpoint(
    'PATCH',
    ONE_POLICY,
    { query: updateQuery, body: valuesBody },
    async (caller, { params: { key }, query, body }) => {
      const { result } = await write(caller, async (draft) => {
        const values = query.update_mask.includes('values')
          ? body.values
          : allowedValuesOf(requireGovernedTag(draft.state, key));
        await runCommand(draft, { type: 'setAllowedValues', key, values });
        return requireGovernedTag(draft.state, key);
      });
      return shown(result);
    },
  ),
  endpoint('DELETE', ONE_POLICY, {}, async (caller, { params: { key } }) => {
    await write(caller, (draft) => runCommand(draft, { type: 'dropGovernedTag', key }));
  }),
];
