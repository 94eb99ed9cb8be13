import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { interleave, median, timed } from '../frame/measure';
import { atMost, duration, figure } from '../frame/report';
import { DATABASES, onEachDatabase } from '../frame/section';
import { Server } from '../frame/server';
import { importedInstallation } from '../import/imported';
import type { Installation } from '../metastore/install';

export const startUp = onEachDatabase(async ({ large, seed, isSmokeTest, print }, dialect) => {
  const installation = await importedInstallation(large, seed, dialect);
  print({
    title: `Start-up at ${large.name}, on ${DATABASES[dialect]}`,
    columns: ['Resident once ready', 'Until ready', 'Reading the rows raw', 'Ratio', 'Target'],
    rows: [await measure(installation, isSmokeTest ? 1 : 3).finally(installation.remove)],
  });
});

async function measure(installation: Installation, rounds: number): Promise<string[]> {
  const megabytes: number[] = [];
  const serve = async (): Promise<number> => {
    const start = performance.now();
    const server = await Server.start(installation);
    const time = performance.now() - start;
    megabytes.push(server.residentMegabytes());
    await server.stop();
    return time;
  };
  const script = join(import.meta.dirname, 'raw-read.child.js');
  const env = { ...process.env, ...installation.env };
  const raw = (): Promise<number> => timed(() => execFileSync(process.execPath, [script], { env }));
  const times = await interleave({ raw, serve }, { rounds, warmUp: 0 });
  const [ours, bare] = [median(times.serve), median(times.raw)];
  return [`${figure(median(megabytes))} MB`, duration(ours), duration(bare), ...atMost(ours / bare, 2)];
}
