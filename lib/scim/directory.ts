import { fail } from '@/lib/evaluator/errors';
import type { Principal, PrincipalKind } from '@/lib/evaluator/facts';
import type { State } from '@/lib/evaluator/state/state';
import { inBatches } from '@/lib/store/batches';
import type { Db, Prisma } from '@/lib/store/db';

export type Profile = Prisma.ScimProfileGetPayload<object>;

/** The principals as a provider sees them: without those that it deleted and that had to be kept. */
export class Directory {
  private constructor(
    readonly state: State,
    private readonly db: Db,
    private readonly deletedIds: ReadonlySet<number>,
  ) {}

  static async open(state: State, db: Db): Promise<Directory> {
    const deleted = await db.scimProfile.findMany({ where: { deleted: true }, select: { principalId: true } });
    return new Directory(state, db, new Set(deleted.map(({ principalId }) => principalId)));
  }

  /** Someone who has been reactivated by other means must be seen, so that the provider can remove them again. */
  shows({ id, active }: Principal): boolean {
    return active || !this.deletedIds.has(id);
  }

  lookUp(id: string): Principal | undefined {
    const principal = /^[1-9]\d*$/.test(id) ? this.state.principals.get(Number(id)) : undefined;
    return principal && this.shows(principal) ? principal : undefined;
  }

  find(kind: PrincipalKind, id: string): Principal {
    const principal = this.lookUp(id);
    if (principal?.kind === kind) return principal;
    return fail('PRINCIPAL_NOT_FOUND', `No ${kind.toLowerCase()} has the id '${id}'.`);
  }

  async withProfile(where: Prisma.ScimProfileWhereInput): Promise<Principal[]> {
    const profiles = await this.db.scimProfile.findMany({ where, select: { principalId: true } });
    return profiles.flatMap(({ principalId }) => this.state.principals.get(principalId) ?? []);
  }

  async profilesOf(principals: readonly Principal[]): Promise<Map<number, Profile>> {
    const ids = principals.map(({ id }) => id);
    const profiles = await inBatches(ids, (batch) =>
      this.db.scimProfile.findMany({ where: { principalId: { in: batch } } }),
    );
    return new Map(profiles.map((profile) => [profile.principalId, profile]));
  }
}
