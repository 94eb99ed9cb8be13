import { peers } from './core/peers';
import { startUp } from './core/start-up';
import type { Section } from './frame/section';
import { importing } from './import/import';
import { product } from './product/product';

/** By the name that `--only` takes, in the order in which they run. */
export const SECTIONS: Record<string, Section> = { peers, 'start-up': startUp, product, import: importing };
