import { text } from 'node:stream/consumers';
import { fullName, granteeName } from '@/lib/evaluator/names';
import { rulesOf } from '@/lib/evaluator/kinds';
import { read, type Caller } from '@/lib/gate/gate';
import { exportInput, withExport } from '../export';

export function exported(caller: Caller, input: object) {
  return read(caller, (reader) =>
    withExport(reader, exportInput.parse(input), async (each) => ({ ...each.report, text: await text(each.text) })),
  );
}

export const withoutComments = (text: string) => text.split('\n').filter((line) => /^[^-#]/.test(line));

/** By namespace, since a file may say TABLE of a view. */
export function grantsIn({ store }: Caller, { timed = false } = {}) {
  return store.read((state) => {
    const grants = state.securables.values().flatMap((object) =>
      state
        .grantsOn(object.id)
        .filter(({ expiresAt }) => timed || expiresAt === null)
        .map(({ privilege, granteeId, expiresAt }) =>
          [
            rulesOf(object.kind).namespace,
            fullName(state, object),
            granteeName(state, granteeId),
            privilege,
            expiresAt,
          ].join(' | '),
        ),
    );
    return [...new Set(grants)].sort();
  });
}

/** What `terraform show -json` would print once these resources were applied. A template is an error, as it would be there. */
export function appliedState(hcl: string) {
  const valueOf = (written: string) => {
    if (written.startsWith('data.')) return '0b9c6f0e-1111-2222-3333-444455556666';
    if (/(?<!\$)\$\{|(?<!%)%\{/.test(written)) throw new Error(`A template: ${written}`);
    return JSON.parse(written.replace(/([$%])\1\{/g, '$1{'));
  };
  const resources = Array.from(
    hcl.matchAll(/^resource "(\w+)" "([a-z]\w*)" \{\n([^]*?)\n\}$/gm),
    ([, type, name, body]) => {
      const fields = body.split('\n').map((line) => /^ {2}(\w+) += (.*)$/s.exec(line));
      const values = Object.fromEntries(fields.map(([, field, written]) => [field, valueOf(written)]));
      return { address: `${type}.${name}`, mode: 'managed', type, name, values };
    },
  );
  return { format_version: '1.0', terraform_version: '1.15.5', values: { root_module: { resources } } };
}
