import type { Details, Pair } from '@/lib/commands/details';
import type { Draft } from '@/lib/commands/draft';
import { visibleDetails } from '@/lib/commands/visible-details';
import type { Securable } from '@/lib/evaluator/facts';
import { rulesOf } from '@/lib/evaluator/kinds';
import { fullName, inWords, refOf, type ObjectRef } from '@/lib/evaluator/names';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Cell, Table } from '../results';
import { ownerName } from './cells';

/** A table or view gives its columns, and with EXTENDED what any other kind gives: a row for each thing known of it. */
export async function describe(draft: Draft, ref: ObjectRef, extended = false): Promise<Table> {
  const viewer = draft.viewer();
  const object = viewer.find(ref);
  const details = visibleDetails(viewer, object, await draft.details(object.id));
  if (rulesOf(object.kind).namespace !== 'TABLE') {
    return { columns: ['info_name', 'info_value'], rows: facts(viewer, object, details) };
  }
  const columns = (details.columns ?? []).map(({ name, type, comment }) => [name, type, comment ?? null]);
  const more = extended ? [['# Details', ''], ...facts(viewer, object, details)].map((row) => [...row, null]) : [];
  return { columns: ['col_name', 'data_type', 'comment'], rows: [...columns, ...more] };
}

function tagInWords({ key, value }: Pair): string {
  return value ? `${key} = ${value}` : key;
}

function facts(viewer: Viewer, object: Securable, details: Details): Cell[][] {
  const { state } = viewer;
  const { columns = [], tags = [], properties = [], versions = [] } = details;
  const rows: [string, Cell | undefined][] = [
    ['Name', fullName(state, object) || object.name],
    ['Kind', object.kind],
    ['Type', object.subtype],
    ['Owner', ownerName(state, object)],
    ['Comment', details.comment],
    ['Location', object.path],
    ['Isolation', rulesOf(object.kind).bindable && (object.isolated ? 'ISOLATED' : 'OPEN')],
    ['Definition', details.definition],
    ['Row filter', details.rowFilter],
  ];
  return [
    ...rows.flatMap(([name, value]) => (value ? [[name, value]] : [])),
    ...properties.map(({ key, value }) => [key, value]),
    ...tags.map((tag) => ['Tag', tagInWords(tag)]),
    ...columns.flatMap(({ name, tags: columnTags = [] }) =>
      columnTags.map((tag) => [`Tag on ${name}`, tagInWords(tag)]),
    ),
    ...columns.flatMap(({ name, mask }) => (mask ? [[`Mask on ${name}`, mask]] : [])),
    ...versions.map(({ version }) => ['Version', String(version)]),
    ...viewer.assetsOf(object).map((asset) => ['Asset', inWords(refOf(state, asset))]),
  ];
}
