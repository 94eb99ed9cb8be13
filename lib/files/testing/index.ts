import { readFileSync } from 'node:fs';
import { check } from '@/lib/access/check';
import { listWhoCan } from '@/lib/access/who-can';
import { setUpIfNew } from '@/lib/auth/set-up';
import { decodeDetails } from '@/lib/commands/details';
import { fullName, granteeName, lookUp, lookUpPrincipal } from '@/lib/evaluator/names';
import { read, write } from '@/lib/gate/gate';
import { operatorOf } from '@/lib/server/operator';
import { runScript } from '@/lib/sql/run';
import { openTestStore } from '@/lib/store/testing';
import { importFiles, type ImportOptions } from '../import-files';
import type { InputFile } from '../read-files';

export const ADMIN = 'admin@example.com';

export function file(name: string, content: string | Uint8Array): InputFile {
  return { name, bytes: typeof content === 'string' ? Buffer.from(content) : content };
}

export const table = (...lines: string[]) => file('table.csv', lines.join('\n'));
export const json = (value: unknown, name = 'a.json') => file(name, JSON.stringify(value, null, 2));
export const example = (name: string) => file(name, readFileSync(`examples/${name}`));
export const grants = (...rows: string[]) =>
  file('grants.csv', ['Principal,ActionType,ObjectType,ObjectKey', ...rows].join('\n'));
export const members = (...rows: string[]) => file('members.csv', ['group,member', ...rows].join('\n'));

/** A resource as `terraform show -json` gives it, where an argument that is not set is null. */
export function resource(type: string, values: object) {
  const unset = { catalog: null, schema: null, table: null, metastore: '' };
  return { address: `${type}.this`, mode: 'managed', type, name: 'this', values: { ...unset, ...values } };
}
export const terraformState = (...resources: object[]) =>
  json({ format_version: '1.0', terraform_version: '1.9.0', values: { root_module: { resources } } });

/** A new installation on a real database, with what the tests ask of it. */
export async function installation() {
  const { store } = await openTestStore();
  await setUpIfNew(store, ADMIN);
  const caller = await operatorOf(store);
  const asker = { ...caller, seesAll: true };
  return {
    store,
    caller,
    load: (files: InputFile[], options?: ImportOptions) => importFiles(caller, files, options),
    sql: (text: string) => write(caller, (draft) => runScript(draft, text)),
    object: (kind: string, name: string) => store.read((state) => lookUp(state, { kind, name })),
    details: (kind: string, name: string) =>
      store.read(async (state) => decodeDetails(await store.readDetails([lookUp(state, { kind, name })!.id]))),
    principal: (name: string) => store.read((state) => lookUpPrincipal(state, name)),
    check: (principal: string, privilege: string, kind: string, name: string) =>
      read(asker, (reader) => check(reader, { principal, privilege, kind, name })),
    whoCan: async (privilege: string, kind: string, name: string) => {
      const { items } = await read(asker, (reader) => listWhoCan(reader, { privilege, kind, name, limit: 100 }));
      return items.map((item) => item.name);
    },
    /** Every grant but those on the metastore. */
    allGrants: () =>
      store.read((state) =>
        state.securables
          .values()
          .filter(({ kind }) => kind !== 'METASTORE')
          .flatMap((object) =>
            state
              .grantsOn(object.id)
              .map((grant) => `${grant.privilege} ${fullName(state, object)} ${granteeName(state, grant.granteeId)}`),
          )
          .sort(),
      ),
  };
}
