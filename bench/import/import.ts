import { atMost, duration, figure } from '../frame/report';
import { DATABASES, onEachDatabase } from '../frame/section';
import { emptyInstallation } from '../metastore/install';
import { importedInstallation, timedImport } from './imported';
import { insertRaw } from './raw';

export const importing = onEachDatabase(async ({ medium, large, seed, print, attempt }, dialect) => {
  const cost = await timedImport(large, seed, dialect);
  const rows: string[][] = [];
  const beside = (what: string, time: number, limit: number): unknown =>
    rows.push([what, duration(time), ...atMost(cost.milliseconds / time, limit)]);

  const smaller = large === medium ? cost : await timedImport(medium, seed, dialect);
  beside(`Importing ${medium.name}`, smaller.milliseconds, 12);
  await attempt('raw rows', async () => {
    const [filled, empty] = [await importedInstallation(large, seed, dialect), await emptyInstallation(dialect)];
    const raw = await insertRaw(filled.location, empty.location).finally(() => filled.remove().then(empty.remove));
    beside(`Inserting its ${raw.rows.toLocaleString('en')} rows raw`, raw.milliseconds, 4);
  });
  print({
    title: `Importing ${large.name} from files, on ${DATABASES[dialect]}`,
    columns: ['Beside', 'Time', 'Ratio', 'Target'],
    rows,
    note: `The import took ${duration(cost.milliseconds)}, with ${duration(cost.cpuMilliseconds)} of CPU and ${figure(cost.megabytes)} MB.`,
  });
});
