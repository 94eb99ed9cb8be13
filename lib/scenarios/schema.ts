import { LineCounter, parseDocument, isNode } from 'yaml';
import { z } from 'zod';
import { ERROR_CODES, GrantlineError } from '@/lib/evaluator/errors';

export const MAX_SCENARIO_BYTES = 5 * 2 ** 20;

const text = z.string().min(1);
const texts = z.array(text);
const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);

function step<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape & { in: z.ZodOptional<z.ZodString> }, z.core.$strict> {
  return z.strictObject({ ...shape, in: text.optional() });
}

/** Each kind of step, under the key that tells it from the others. */
const STEP_SCHEMAS = {
  run: step({
    run: text,
    as: text.optional(),
    fails: z.enum(ERROR_CODES).optional(),
    rows: z.array(z.array(cell)).optional(),
  }).refine(({ fails, rows }) => !(fails && rows), 'A script that fails gives no rows'),
  can: step({ who: text, can: text }),
  cannot: step({
    who: text,
    cannot: text,
    missing: texts.optional(),
    because: z.array(z.enum(['INACTIVE', 'BINDING', 'MISSING', 'DEFINER'])).optional(),
  }),
  sees: step({ who: text, sees: text }),
  cannotSee: step({ who: text, cannotSee: text }),
  whoCan: step({ whoCan: text, are: texts }),
  reaches: step({ who: text, reaches: text, are: texts }),
  reads: step({ recipient: text, reads: text }),
  cannotRead: step({ recipient: text, cannotRead: text }),
  clock: step({
    clock: z.union([z.iso.datetime({ offset: true }), z.iso.date()], 'Write an ISO 8601 time with its zone'),
  }),
};

type StepKind = keyof typeof STEP_SCHEMAS;
export type StepOf<Kind extends StepKind> = z.infer<(typeof STEP_SCHEMAS)[Kind]>;
export type Step = StepOf<StepKind>;
const STEP_KINDS = Object.keys(STEP_SCHEMAS) as StepKind[];

const fileSchema = z.strictObject({
  about: text.optional(),
  users: texts.default([]),
  groups: z.record(text, texts).default({}),
  steps: z.array(z.looseObject({})).min(1),
});

export interface Scenario extends Omit<z.infer<typeof fileSchema>, 'steps'> {
  steps: { step: Step; line: number }[];
}

/** Reads a scenario file. An error names its line. */
export function parseScenario(source: string): Scenario {
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, prettyErrors: false });
  const [error] = document.errors;
  if (error) throw new GrantlineError('SYNTAX', error.message, { line: lineCounter.linePos(error.pos[0]).line });

  const lineAt = (path: readonly PropertyKey[]): number => {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return lineCounter.linePos(node.range[0]).line;
    return path.length > 0 ? lineAt(path.slice(0, -1)) : 1;
  };
  const refuse = (path: readonly PropertyKey[], message: string): never => {
    throw new GrantlineError('INVALID', message, { line: lineAt(path) });
  };
  const checked = <Value>(schema: z.ZodType<Value>, value: unknown, at: readonly PropertyKey[]): Value => {
    const parsed = schema.safeParse(value);
    if (parsed.success) return parsed.data;
    const { issues } = parsed.error;
    const problems = issues.map(({ path, message }) => `${path.length > 0 ? `${path.join('.')}: ` : ''}${message}.`);
    return refuse([...at, ...(issues[0]?.path ?? [])], problems.join(' '));
  };

  let content: unknown;
  try {
    content = document.toJS();
  } catch (aliasError) {
    refuse([], (aliasError as Error).message);
  }
  const { steps, ...file } = checked(fileSchema, content, []);
  return {
    ...file,
    steps: steps.map((written, index) => {
      const at = ['steps', index];
      const kind =
        STEP_KINDS.find((key) => key in written) ??
        refuse(
          at,
          `A step needs one of the keys ${STEP_KINDS.join(', ')}, and this one has ${Object.keys(written).join(', ') || 'none'}.`,
        );
      return { step: checked<Step>(STEP_SCHEMAS[kind], written, at), line: lineAt(at) };
    }),
  };
}
