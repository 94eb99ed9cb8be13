import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { interleave, median, timed } from '../frame/measure';
import { atMost, duration, figure } from '../frame/report';
import type { Run } from '../frame/section';
import { Server } from '../frame/server';
import { seededInstallation, type Installation } from '../metastore/install';

export async function startUp({ large, dialects, seed, isSmokeTest, print }: Run): Promise<void> {
  const rows: string[][] = [];
  for (const dialect of dialects) {
    const installation = await seededInstallation(large, seed, dialect);
    rows.push([dialect, ...(await measure(installation, isSmokeTest ? 1 : 3).finally(installation.remove))]);
  }
  print({
    title: `Start-up at ${large.name}`,
    columns: ['Database', 'Resident once ready', 'Until ready', 'Reading the rows raw', 'Ratio', 'Target'],
    rows,
  });
}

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
