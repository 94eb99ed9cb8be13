/** Two hands change the grants on one table, at random and through faults: Grantline, and someone upstream. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ADMIN, ANA, DAY, namesIn, ORDERS } from '@/lib/access/testing';
import { runCommand } from '@/lib/commands/run';
import { queries } from '@/lib/console/queries';
import { isGrantlineError } from '@/lib/evaluator/errors';
import { read, write } from '@/lib/gate/gate';
import { Dice, runs } from '@/lib/proof/testing/dice';
import { Tally } from '@/lib/proof/testing/tally';
import { sweep } from '@/lib/requests/sweep';
import { factsOf, HOUR, SELECT_ORDERS } from './mirror/testing';
import { actOnOutbox } from './push/act';
import { claimNext } from './push/claims';
import { replyOf } from '@/lib/gate/reply';
import { sync } from './sync';
import { faults } from './testing';
import { grantsIn, mirrorAfter } from './testing/mirror';
import type { Fault } from './testing/proxy';

const MOVES_PER_ROUND = 30;
const MINUTE = 60_000;
/** A cell is one privilege of one grantee, as `grantsIn` words it. */
const CELLS = ['ana SELECT', 'ana SELECT', 'ana MODIFY', 'ana ALL PRIVILEGES', 'team SELECT'];
const READS = [/^GET /, /^GET .*permissions\/table/, /^GET .*\/tables/, /^GET .*scim/];

function fieldsOf(cell: string) {
  const [name, ...words] = cell.split(' ');
  return { object: ORDERS, grantee: name === 'ana' ? ANA : name, privileges: [words.join(' ')] };
}

const cellOf = ({ principal, privilege }) => `${principal.split('@')[0]} ${privilege}`;
const unlessRefused = (work: Promise<unknown>) =>
  work.catch((error) => (isGrantlineError(error) ? undefined : Promise.reject(error)));

test('whatever the order of edits, faults and syncs, no grant is invented, kept past its end or taken from another hand', async () => {
  const dice = new Dice(fc.sample(fc.noBias(fc.nat(999_999)), { ...runs(1), numRuns: 20_011 }));
  const mirror = await mirrorAfter('CREATE GROUP team;', false);
  const { up, store, clock, settings, outbox } = mirror;
  const admin = await mirror.caller();
  const met = new Tally();
  const story: string[] = [];
  const why = (law: string) => `${law}, after:\n${story.slice(-70).join('\n')}\n`;

  let upstream = new Set<string>();
  /** What upstream has held at some moment of this move. */
  let lately = new Set<string>();
  /** Granted by the other hand, at a time when Grantline could tell. */
  const foreign = new Set<string>();
  /** A timed grant is on its way, so that the same from another hand cannot be told from it. */
  const inDoubt = new Set<string>();
  /** Someone has granted it without an end. */
  const lasting = new Set<string>();
  /** Grantline's revoke is the last word on it. */
  const revoked = new Set<string>();
  let open = [];
  let writeFaults: Fault[] = [];
  let isFaulty = false;

  const isOpen = (cell: string, fits: (part) => boolean) => open.some((part) => cellOf(part) === cell && fits(part));
  const notice = async (hand: 'ours' | 'theirs') => {
    upstream = new Set(await grantsIn(up.store));
    for (const cell of upstream) lately.add(cell);
    for (const cell of [...foreign].filter((each) => !upstream.has(each))) {
      foreign.delete(cell);
      const wasDecided = isOpen(cell, ({ action, actor }) => action === 'revoke' && actor !== null);
      if (hand === 'ours' && !wasDecided) wronglyRemoved.push(cell);
    }
  };
  const wronglyRemoved: string[] = [];
  const heal = () => {
    up.heal();
    [writeFaults, isFaulty] = [[], false];
    up.inject(/^GET .*effective-permissions/, faults.status(404), Infinity);
    up.inject(
      /^PATCH /,
      (pass, call) => (writeFaults.shift() ?? (() => passed(pass)))(() => passed(pass), call),
      Infinity,
    );
  };
  const passed = (pass: () => Promise<Response>) => pass().finally(() => notice('ours'));
  const breakReads = (pattern: RegExp) => {
    isFaulty = true;
    up.inject(pattern, dice.pick([faults.status(500), faults.status(403), faults.lostReply()]), dice.pick([1, 3, 9]));
  };

  const decide = async (command) => replyOf(admin, await write(admin, (draft) => runCommand(draft, command)));
  const askedForAWhile = (cell: string) => {
    revoked.delete(cell);
    if (settings.write) return;
    inDoubt.add(cell);
    // If upstream cannot be read first, the last sync stands in.
    if (isFaulty) foreign.delete(cell);
  };
  const actOnAny = async (action: 'retry' | 'cancel') => {
    const part = dice.maybe(open.filter(({ refusals }) => refusals[action] === null));
    if (!part) return;
    story.push(`  ${part.sentence}`);
    await actOnOutbox(admin, action, { change: part.change, part: part.id });
    if (action === 'cancel') revoked.delete(cellOf(part));
    met.add(action);
  };
  const end = () => clock.now + dice.pick([5 * MINUTE, HOUR, DAY]);

  const moves = {
    async theyGrant(cell: string) {
      const isOurs = upstream.has(cell) || inDoubt.has(cell) || (await grantsIn(store)).includes(`${cell}*`);
      await up.run({ type: 'grant', ...fieldsOf(cell) });
      if (!isOurs) foreign.add(cell);
      lasting.add(cell);
      revoked.delete(cell);
    },
    theyRevoke: (cell: string) => up.run({ type: 'revoke', ...fieldsOf(cell) }),
    theyRegroup: () => up.run({ type: 'setMember', group: 'team', member: ANA, present: dice.chance(0.5) }),
    async grant(cell: string) {
      await decide({ type: 'grant', ...fieldsOf(cell) });
      lasting.add(cell);
      revoked.delete(cell);
    },
    async grantForAWhile(cell: string) {
      askedForAWhile(cell);
      await decide({ type: 'grant', ...fieldsOf(cell), until: end() });
    },
    async approve() {
      if (await unlessRefused(mirror.approved(end()))) askedForAWhile('ana SELECT');
    },
    async revoke(cell: string) {
      await decide({ type: 'revoke', ...fieldsOf(cell) });
      revoked.add(cell);
    },
    cancel: () => actOnAny('cancel'),
    retry: () => actOnAny('retry'),
    async wait() {
      clock.now += dice.pick([10 * MINUTE, 2 * HOUR]);
      await sweep(store);
      open = await outbox();
      for (const { granteeId, privilege } of await store.db.grant.findMany({
        where: { expiresAt: { lte: clock.now } },
      })) {
        const principal = await store.read((state) => state.principal(granteeId).name);
        const isOverdue = isOpen(cellOf({ principal, privilege }), ({ actor }) => actor === null);
        expect(isOverdue, why('A grant past its end has no expiry')).toBe(true);
        met.add('overdue');
      }
    },
    async sync() {
      const { status } = await sync(store, settings);
      met.add(`a sync that ends ${status}`);
      if (isFaulty) return;
      open = await outbox();
      for (const cell of inDoubt) if (settings.write || !isOpen(cell, ({ until }) => until)) inDoubt.delete(cell);
    },
    async carry() {
      if (settings.write) {
        for (const part of open) if (part.until) inDoubt.add(cellOf(part));
        return mirror.push();
      }
      const sql = await mirror.handOver();
      if (sql !== '') await up.run(sql);
      await notice('ours');
    },
    crash: () => settings.write && claimNext(store),
    breakReads: () => breakReads(dice.pick(READS)),
    breakWrites() {
      const lostWithTheReadBack: Fault = (pass, call) => {
        isFaulty = true;
        up.inject(/^GET .*permissions\/table/, faults.status(500), 3);
        return dice.pick([faults.lostReply(), () => pass().then(() => new Response('', { status: 504 }))])(pass, call);
      };
      const fault = dice.pick([faults.status(403), faults.status(500), faults.tooManyRequests(), lostWithTheReadBack]);
      writeFaults = Array(dice.pick([1, 4])).fill(fault);
    },
    heal,
  };
  const likely = ['theyGrant', 'grantForAWhile', 'grantForAWhile', 'revoke', 'wait', 'carry', 'carry', 'carry', 'sync'];

  async function play(name: string, cell = dice.pick(CELLS)) {
    story.push(`${name} ${moves[name].length > 0 ? cell : ''}`);
    const before = await grantsIn(store);
    lately = new Set(upstream);
    clock.now += MINUTE;
    await moves[name](cell);
    await notice('theirs');
    open = await outbox();
    const after = await grantsIn(store);
    story.push(
      `    upstream ${[...upstream]}; mirror ${after}; open ${open.map((part) => `${part.action} ${cellOf(part)}`)}`,
    );
    const invented = after.filter((held) => !before.includes(held) && !lately.has(held.replace('*', '')));
    expect(invented, why('The mirror holds what upstream did not')).toEqual([]);
    expect(wronglyRemoved, why("Another hand's grant was removed")).toEqual([]);
    for (const each of lasting) {
      const isComing = isOpen(each, ({ action, until }) => action === 'grant' && !until);
      if (!upstream.has(each) && !isComing && !after.includes(each)) lasting.delete(each);
    }
    if (after.some((held) => held.endsWith('*') && foreign.has(held.slice(0, -1))))
      met.add("an end beside another's grant");
  }

  for (let round = 0; round < runs(4).numRuns; round++) {
    mirror.setWriting(round % 2 === 0);
    story.push(`--- writing ${settings.write ? 'on' : 'off'}`);
    heal();
    for (let count = 0; count < MOVES_PER_ROUND; count++) await play(dice.pick([...Object.keys(moves), ...likely]));

    await play('heal');
    // Every other time, what is open is left to the other mode.
    if (round % 4 > 1) mirror.setWriting(!settings.write);
    story.push(`--- settling with writing ${settings.write ? 'on' : 'off'}`);
    clock.now += DAY;
    await play('sync');
    await play('wait');
    for (let tries = 0; open.length > 0 && tries < 4; tries++) {
      for (const { change, id, refusals } of open)
        if (!refusals.retry) await actOnOutbox(admin, 'retry', { change, part: id });
      await play('carry');
      if (!settings.write) await play('sync');
      await play('wait');
    }
    expect(open, why('The outbox does not empty')).toEqual([]);
    expect(await factsOf(store), why('The mirror differs')).toEqual(await factsOf(up.store));
    const { whoCan } = queries;
    const answer = await read(admin, (reader) => whoCan.run(reader, whoCan.input.parse(SELECT_ORDERS)));
    expect([namesIn(answer), answer.caveats]).toEqual([namesIn(await up.ask(ADMIN, 'whoCan', SELECT_ORDERS)), []]);
    expect(
      [...upstream].filter((cell) => !lasting.has(cell)),
      why('A timed grant has outlived its end'),
    ).toEqual([]);
    expect(
      [...upstream].filter((cell) => revoked.has(cell)),
      why('A revoke was lost'),
    ).toEqual([]);
  }
  expect(met.never(['overdue', 'cancel', 'a sync that ends ok', "an end beside another's grant"])).toEqual([]);
}, 3_600_000);
