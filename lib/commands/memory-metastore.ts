import type { Detail } from '@/lib/evaluator/facts';
import { Index } from '@/lib/evaluator/state/fact-index';
import { IdLayer } from '@/lib/evaluator/state/id-layer';
import { State } from '@/lib/evaluator/state/state';
import type { DetailReader } from './details';
import { Draft } from './draft';
import type { Author, Metastore, WriteOptions, Written } from './metastore';

/** A metastore that is saved nowhere, for one writer at a time. */
export class MemoryMetastore implements Metastore {
  readonly state = new State();
  private readonly details = new Index<number, Detail>(new IdLayer());

  constructor(readonly now: () => number) {}

  readonly readDetails: DetailReader = (ids) => Promise.resolve(ids.flatMap((id) => this.details.at(id)));

  read<Result>(work: (state: State) => Result | Promise<Result>): Promise<Result> {
    return this.state.withFork(work);
  }

  async write<Result>(
    author: Author,
    plan: (draft: Draft) => Result | Promise<Result>,
    options: Pick<WriteOptions, 'dryRun'> = {},
  ): Promise<Written<Result>> {
    const setting = { actor: author, now: this.now(), readDetails: this.readDetails };
    const { result, changes } = await Draft.open(this.state, setting, async (draft) => ({
      result: await plan(draft),
      changes: draft.changes(),
    }));
    if (changes.length > 0 && !options.dryRun) {
      this.state.apply(changes);
      this.state.revision++;
      for (const { type, before, after } of changes) {
        if (type !== 'detail') continue;
        if (before) this.details.update(before.securableId, before, false);
        if (after) this.details.update(after.securableId, after, true);
      }
    }
    return { result, changes, revision: this.state.revision };
  }
}
