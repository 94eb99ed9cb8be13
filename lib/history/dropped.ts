import { Mutex } from 'async-mutex';
import type { Principal, Securable } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import type { ObjectRef } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import type { Reader } from '@/lib/gate/gate';
import { Pacer } from '@/lib/pacer';
import { ROWS_AT_A_TIME, type ChangeRow } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';

/** With the full name that it had when it went. */
export interface DroppedObject extends ObjectRef {
  id: number;
  parentId: number;
}

/**
 * What the log says was dropped. It is read once in a process and then follows the log, so it may be ahead of a
 * reader, and a revert may have brought an object back: ask the state first.
 */
export class Dropped {
  private static readonly ofStore = new WeakMap<Store, Dropped>();

  readonly objects = new Map<number, DroppedObject>();
  readonly objectsNamed = new Map<string, DroppedObject[]>();
  /** By the name in lower case. */
  readonly principalsNamed = new Map<string, Principal[]>();
  private readonly following = new Mutex();
  private revision = 0;

  static async upTo({ store, state }: Pick<Reader, 'store' | 'state'>): Promise<Dropped> {
    const dropped = Dropped.ofStore.get(store) ?? new Dropped();
    Dropped.ofStore.set(store, dropped);
    await dropped.following.runExclusive(() => dropped.follow(store, state.revision));
    return dropped;
  }

  /** The object and its containers, innermost first, whether or not they still exist. A parent never changes. */
  *idsUpFrom(state: State, id: number): Generator<number> {
    for (let at = id; at > 0; at = (state.securables.get(at) ?? this.objects.get(at))?.parentId ?? 0) yield at;
  }

  nearestSurvivor(state: State, id: number): Securable | undefined {
    for (const at of this.idsUpFrom(state, id)) if (state.securables.get(at)) return state.securable(at);
    return undefined;
  }

  private async follow({ db }: Store, head: number): Promise<void> {
    const pacer = new Pacer();
    for (let after = { revisionId: this.revision + 1, position: -1 }; this.revision < head; await pacer.pause()) {
      // The last condition is that of `Change_drops_idx`, so no other row of the log is read.
      const rows = await db.$queryRaw<Pick<ChangeRow, 'revisionId' | 'position' | 'type' | 'before' | 'objectName'>[]>`
        SELECT "revisionId", "position", "type", "before", "objectName" FROM "Change"
        WHERE ("revisionId", "position") > (${after.revisionId}, ${after.position}) AND "revisionId" <= ${head}
          AND after IS NULL AND (type = 'securable' OR type = 'principal')
        ORDER BY "revisionId", "position" LIMIT ${ROWS_AT_A_TIME}`;
      for (const { type, before, objectName } of rows) {
        if (type === 'principal') this.addPrincipal(JSON.parse(before as string) as Principal);
        else this.addObject({ ...(JSON.parse(before as string) as Securable), name: objectName as string });
      }
      if (rows.length < ROWS_AT_A_TIME) this.revision = head;
      after = rows.at(-1) ?? after;
    }
  }

  private addPrincipal(principal: Principal): void {
    memo(this.principalsNamed, principal.name.toLowerCase(), () => []).push(principal);
  }

  private addObject({ id, parentId, kind, name }: DroppedObject): void {
    const object = { id, parentId, kind, name };
    this.objects.set(id, object);
    memo(this.objectsNamed, name, () => []).push(object);
  }
}
