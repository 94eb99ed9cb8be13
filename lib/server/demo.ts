import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Auth } from '@/lib/auth/auth';
import { admitPersonas, type Demo } from '@/lib/auth/demo-sign-in';
import { readSettings, type Settings } from './settings';

/** Anyone who reaches the demo is its admin, so of all the settings it takes the port alone. */
export function demoSettings({ PORT }: Record<string, string | undefined>): Settings {
  const dataDir = mkdtempSync(join(tmpdir(), 'grantline-demo-'));
  process.once('exit', () => rmSync(dataDir, { recursive: true, force: true }));
  return readSettings({ PORT, GRANTLINE_HOST: '127.0.0.1', GRANTLINE_DATA_DIR: dataDir });
}

export async function openDemo(auth: Auth, settings: Settings): Promise<Demo> {
  const [{ seedDemo }, { PERSONAS }] = await Promise.all([import('@/lib/demo/seed'), import('@/lib/demo/personas')]);
  await seedDemo(settings);
  return admitPersonas(auth, PERSONAS);
}
