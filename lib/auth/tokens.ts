import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { authorizeToken, authorizeTokenListing, mayManageTokens } from '@/lib/evaluator/credentials';
import { fail } from '@/lib/evaluator/errors';
import { requirePrincipal } from '@/lib/evaluator/names';
import { read, write, type Caller } from '@/lib/gate/gate';
import type { ApiTokenRow } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';
import { DAY } from '@/lib/time';
import type { createTokenInput, listTokensInput } from './inputs';
import { issuerOf, recordIssue } from './issuer';
import { hashOf, newSecret } from './secrets';

/** Lets people and secret scanners tell what a leaked string is. */
const PREFIX = 'glt_';

export interface NewToken {
  id: string;
  /** Shown this once; only its hash is kept. */
  token: string;
  expiresAt: number;
}

export interface TokenSummary {
  id: string;
  /** Null once the holder is dropped, which leaves the token useless. */
  principal: string | null;
  label: string;
  createdAt: number;
  createdBy: string;
  expiresAt: number;
  status: 'active' | 'expired' | 'revoked';
}

export interface TokenPage {
  /** Newest first. */
  items: TokenSummary[];
  next: string | null;
}

export async function createToken(caller: Caller, input: z.infer<typeof createTokenInput>): Promise<NewToken> {
  const createdAt = caller.store.now();
  const made = { id: randomUUID(), token: PREFIX + newSecret(), expiresAt: createdAt + input.days * DAY };
  await write(
    caller,
    ({ state, context }) => {
      const issuer = issuerOf(state, caller);
      const holder = input.principal ? requirePrincipal(state, input.principal) : state.principal(caller.principalId);
      authorizeToken(context, issuer, holder);
      return { issuer, holder };
    },
    {
      async alongside(tx, { result: { issuer, holder } }) {
        const { id, token, expiresAt } = made;
        const createdBy = issuer === 'operator' ? 'the command line' : issuer.name;
        await tx.apiToken.create({
          data: {
            id,
            hash: hashOf(token),
            principalId: holder.id,
            label: input.label,
            createdAt,
            createdBy,
            expiresAt,
          },
        });
        await recordIssue(tx, caller, issuer, 'token made', `${id} for ${holder.name}`);
      },
    },
  );
  return made;
}

/** The id of the active principal that a usable token belongs to. It writes nothing, and is plain SQL for speed. */
export async function holderOf(store: Store, token: string): Promise<number | null> {
  const row = await store.database.quickRow<{ id: number; expiresAt: number | string }>(
    `SELECT p."id", t."expiresAt" FROM "ApiToken" t JOIN "Principal" p ON p."id" = t."principalId"
    WHERE t."hash" = $1 AND t."revokedAt" IS NULL AND p."active"`,
    hashOf(token),
  );
  return row && Number(row.expiresAt) > store.now() ? row.id : null;
}

export function listTokens(caller: Caller, input: z.infer<typeof listTokensInput>): Promise<TokenPage> {
  return read(caller, async ({ state, store }) => {
    const named = input.principal ? requirePrincipal(state, input.principal).id : caller.principalId;
    const principalId = input.everyone ? undefined : named;
    authorizeTokenListing(state.principal(caller.principalId), principalId);
    const rows = await store.db.apiToken.findMany({
      where: { principalId },
      orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
      cursor: input.cursor ? { id: input.cursor } : undefined,
      take: input.limit + 1,
    });
    const items = rows.slice(0, input.limit).map((row) => ({
      id: row.id,
      principal: state.principals.get(row.principalId)?.name ?? null,
      label: row.label,
      createdAt: Number(row.createdAt),
      createdBy: row.createdBy,
      expiresAt: Number(row.expiresAt),
      status: statusOf(row, store.now()),
    }));
    return { items, next: rows[input.limit]?.id ?? null };
  });
}

export async function revokeToken(caller: Caller, id: string): Promise<void> {
  await write(caller, ({ state }) => state.principal(caller.principalId), {
    async alongside(tx, { result: actor }) {
      const row = await tx.apiToken.findUnique({ where: { id } });
      if (!row || !mayManageTokens(actor, row.principalId)) fail('NOT_FOUND', 'There is no such token.');
      if (row.revokedAt !== null) return;
      await tx.apiToken.update({ where: { id }, data: { revokedAt: caller.store.now() } });
      await recordIssue(tx, caller, actor, 'token revoked', id);
    },
  });
}

function statusOf({ revokedAt, expiresAt }: ApiTokenRow, now: number): TokenSummary['status'] {
  return revokedAt !== null ? 'revoked' : expiresAt <= now ? 'expired' : 'active';
}
