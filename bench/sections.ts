import { peers } from './core/peers';
import { startUp } from './core/start-up';
import type { Section } from './frame/section';
import { importing } from './import/import';
import { product } from './product/product';
import { shapes } from './shapes/shapes';

/** By the name that `--only` takes. The import comes before those that use what it made. */
export const SECTIONS: Record<string, Section> = { peers, shapes, import: importing, 'start-up': startUp, product };
