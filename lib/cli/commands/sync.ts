import { setTimeout } from 'node:timers/promises';
import type { Command } from 'commander';
import type { Draft } from '@/lib/commands/draft';
import { disagreementInWords, progressInWords } from '@/lib/connector/result-words';
import { closeReverted } from '@/lib/connector/drift/decide';
import { pushAll } from '@/lib/connector/push/pusher';
import type { SyncResult } from '@/lib/connector/result';
import { upstreamSettings } from '@/lib/connector/settings';
import { shownResult, type ShownResult } from '@/lib/connector/status';
import { sync, type SyncOptions } from '@/lib/connector/sync';
import { fail } from '@/lib/evaluator/errors';
import type { Change } from '@/lib/evaluator/facts';
import { caveatsOfMirror } from '@/lib/evaluator/gaps';
import { Viewer } from '@/lib/evaluator/viewer';
import { read } from '@/lib/gate/gate';
import { keepHeapTight } from '@/lib/heap';
import { describeChange } from '@/lib/history/describe';
import { Sight } from '@/lib/history/sight';
import { sweep } from '@/lib/requests/sweep';
import { changeRow } from '@/lib/store/log/change-row';
import type { Store } from '@/lib/store/store';
import { withAsker } from '../callers';
import { jsonOption } from '../options';
import { EXIT, print } from '../output';

const WAIT_MS = 1000;

function resultInLines(result: ShownResult): string[] {
  const { objects, requests, changes, revision, drift, settled, checked, disagreements, problems, error } = result;
  return [
    `Read ${objects} objects in ${requests} requests. ${revision ? `Changed ${changes} facts in revision ${revision}.` : 'Nothing changed.'}`,
    ...(settled > 0 ? [`Waiting changes settled: ${settled}.`] : []),
    ...(drift > 0 ? [`Changes of access made outside Grantline: ${drift}. 'grantline drift' lists them.`] : []),
    ...(checked > 0
      ? [`Compared ${checked} answers with upstream's: ${disagreements.length || 'none'} differed.`]
      : []),
    ...disagreements.map(disagreementInWords),
    ...problems,
    ...(error ? [error] : []),
  ];
}

async function lossesInLines(store: Store, draft: Draft, losses: Change[], principalId: number): Promise<string[]> {
  const state = draft.before;
  const viewer = new Viewer({ ...draft.context, state }, state.principal(principalId), { seesAll: true });
  const sight = await Sight.of({ viewer, state, store });
  return losses.map((loss) => `Would be: ${describeChange(changeRow(draft, loss, 0, 0), 'sync', sight).sentence}`);
}

export function syncCommand(program: Command): void {
  program
    .command('sync')
    .description('mirror the connected metastore; exit 1 if part of it could not be read')
    .option('--replace', 'let a first sync remove what this installation holds and upstream lacks')
    .addOption(jsonOption())
    .action(async (options: { replace?: boolean; json?: boolean }) => {
      const settings =
        upstreamSettings(process.env) ?? fail('INVALID', 'Set GRANTLINE_UPSTREAM_URL to the metastore to sync with.');
      await withAsker({}, async (caller) => {
        const { store, principalId } = caller;
        keepHeapTight();
        const stopping = new AbortController();
        for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stopping.abort());
        let losses: string[] = [];
        const how: SyncOptions = {
          replace: options.replace,
          signal: stopping.signal,
          onLosses: async (draft, lost) => void (losses = await lossesInLines(store, draft, lost, principalId)),
          onProgress: (progress) =>
            process.stderr.isTTY && process.stderr.write(`${progressInWords(progress)}\x1b[K\r`),
        };
        await sweep(store);
        let result: SyncResult | null;
        for (let tries = 0; !(result = await sync(store, settings, how)); tries++) {
          if (stopping.signal.aborted) fail('UNAVAILABLE', 'The sync was stopped.');
          if (tries === 0) console.error('Another sync is under way. Waiting for it to end.');
          await setTimeout(WAIT_MS);
        }
        if (process.stderr.isTTY) process.stderr.write('\x1b[K');
        const { status, error = '' } = result;
        if (status === 'refused') {
          print(options, { status, losses }, () => losses);
          fail('CONFLICT', `${error} To go on, run 'grantline sync --replace'.`);
        }
        if (status === 'failed') fail('UNAVAILABLE', error);
        await pushAll(store, settings);
        await closeReverted(store);

        const ended = result;
        const shown = await read(caller, ({ viewer, state }) => ({
          ...shownResult(viewer, ended),
          caveats: caveatsOfMirror(state),
        }));
        print(options, shown, () => [
          ...resultInLines(shown),
          ...shown.caveats.map(({ message }) => `Note: ${message}`),
        ]);
        if (status === 'partial') process.exitCode = EXIT.no;
      });
    });
}
