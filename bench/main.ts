import { cpus, totalmem } from 'node:os';
import { Command, Option } from 'commander';
import type { Dialect } from '@/lib/store/db';
import { timed } from './frame/measure';
import { asMarkdown, duration } from './frame/report';
import type { Run, Section } from './frame/section';
import { SIZES, type Size, type SizeName } from './metastore/sizes';
import { SECTIONS } from './sections';

const DIALECTS: Dialect[] = ['sqlite', 'postgresql'];

const options = new Command('npm run bench --')
  .description('Measures Grantline on seeded metastores, and prints Markdown tables.')
  .addOption(new Option('--size <size>', 'the largest metastore to use').choices(Object.keys(SIZES)).default('L'))
  .addOption(new Option('--only <sections...>').choices(Object.keys(SECTIONS)).default(Object.keys(SECTIONS)))
  .addOption(new Option('--db <databases...>').choices(DIALECTS).default(DIALECTS))
  .option('--seed <number>', 'of the metastores and the questions', (text) => Number.parseInt(text, 10), 1)
  .parse()
  .opts<{ size: SizeName; only: string[]; db: Dialect[]; seed: number }>();

const large: Size = SIZES[options.size];
const capped = (size: Size): Size => (size.tables < large.tables ? size : large);
const underWay: string[] = [];
const run: Run = {
  small: capped(SIZES.S),
  medium: capped(SIZES.M),
  large,
  dialects: options.db,
  seed: options.seed,
  isSmokeTest: large === SIZES.tiny,
  print: (table) => console.log(asMarkdown(table)),
  async attempt(part, work) {
    const name = [...underWay, part].join(', ');
    underWay.push(part);
    try {
      console.error(`> ${name} took ${duration(await timed(work))}`);
    } catch (error) {
      console.error(`> ${name} FAILED`, error);
      process.exitCode = 1;
    }
    underWay.pop();
  },
};

const memory = Math.round(totalmem() / 2 ** 30);
console.log(
  `${cpus().length} cores of ${cpus()[0]?.model}, ${memory} GB, Node ${process.version}, seed ${run.seed}.\n`,
);
for (const name of options.only) await run.attempt(name, () => (SECTIONS[name] as Section)(run));
