import { enforce } from '@/lib/evaluator/authority';
import { refusalToManageDelivery } from '@/lib/evaluator/delivery';
import type { Principal } from '@/lib/evaluator/facts';
import { read, write, type Caller, type Reader } from '@/lib/gate/gate';
import type { Db } from '@/lib/store/db';

export function readAsAdmin<Result>(
  caller: Caller,
  work: (reader: Reader) => Result | Promise<Result>,
): Promise<Result> {
  return read(caller, (reader) => {
    enforce(refusalToManageDelivery(reader.viewer));
    return work(reader);
  });
}

export async function writeAsAdmin(
  caller: Caller,
  work: (tx: Db, admin: Principal) => Promise<unknown>,
): Promise<void> {
  await write(
    caller,
    (draft) => {
      const viewer = draft.viewer();
      enforce(refusalToManageDelivery(viewer));
      return viewer.principal;
    },
    { alongside: (tx, { result }) => work(tx, result) },
  );
}
