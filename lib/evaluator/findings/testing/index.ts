import { bootstrap } from '@/lib/commands/bootstrap';
import { MemoryMetastore } from '@/lib/commands/memory-metastore';
import { runCommands } from '@/lib/commands/run';
import { runScript } from '@/lib/sql/run';
import { contextOf } from '../../context';
import { requirePrincipal } from '../../names';
import { Viewer } from '../../viewer';
import type { Finding } from '../finding';
import { withPick, type FindingFix } from '../fixes';
import { accountOf, findingFilter, searchFindings } from '../rules';

const NOW = Date.UTC(2030, 0, 1);

export const findingsIn = (state: Viewer['state'], now: number): Finding[] =>
  [...searchFindings(state, now)].filter((finding) => finding !== null);

/** Every finding that the viewer is shown, with its words and fixes. */
export function shownTo(viewer: Viewer, all = findingsIn(viewer.state, viewer.context.now)) {
  const known = all.map(findingFilter(viewer)).filter((finding) => finding !== null);
  return known.map((finding) => ({ ...finding, ...accountOf(viewer, finding) }));
}

/** A metastore with ana, bob, the group `team` and the table c.s.t, after its admin has run a script. */
export async function company(script: string) {
  const metastore = new MemoryMetastore(() => NOW);
  const { state } = metastore;
  await metastore.write({ principalId: null, door: 'setup' }, (draft) => bootstrap(draft, 'admin@x.io'));
  const principal = (name: string) => requirePrincipal(state, name.includes('@') ? name : `${name}@x.io`);
  const write = (plan: Parameters<MemoryMetastore['write']>[1], as = 'admin') =>
    metastore.write({ principalId: principal(as).id, door: 'api' }, plan);
  const run = (sql: string, as?: string) =>
    write((draft) => runScript(draft, sql.replace(/\b(ana|bob)\b/g, '`$1@x.io`')), as);
  const found = (type: Finding['type'], as = 'admin') =>
    shownTo(new Viewer(contextOf(state, NOW), principal(as))).filter((finding) => finding.type === type);
  await run(`CREATE USER ana; CREATE USER bob; CREATE GROUP team;
    CREATE CATALOG c; CREATE SCHEMA c.s; CREATE TABLE c.s.t (id INT); ${script}`);
  return {
    state,
    write,
    run,
    found,
    reasons: (type: Finding['type'], as?: string) =>
      found(type, as).map(({ reason }) => reason.replaceAll('@x.io', '')),
    apply: (fix: FindingFix, pick = '') => write((draft) => runCommands(draft, withPick(fix, pick))),
  };
}
