import { z } from 'zod';
import { text } from '@/lib/commands/details';
import { quoteName } from '@/lib/evaluator/names';

const parameters = z
  .object({ parameters: z.array(z.object({ name: text.min(1), type_text: text.min(1) })).default([]) })
  .transform(
    (list) => `(${list.parameters.map(({ name, type_text }) => `${quoteName(name)} ${type_text}`).join(', ')})`,
  );

/** A `FunctionInfo` as its SQL definition. `routine_dependencies` is not read: what a body uses is found in the body. */
export const routineInfo = z
  .object({
    input_params: parameters.default('()'),
    return_params: parameters.default('()'),
    data_type: text.optional().transform((value) => value || undefined),
    full_data_type: text.min(1),
    routine_body: z.enum(['SQL', 'EXTERNAL']).default('SQL'),
    routine_definition: z.string().min(1),
    external_language: z.string().regex(/^\w*$/).optional(),
    security_type: z.literal('DEFINER').optional(),
  })
  .refine((info) => info.routine_body === 'SQL' || !info.routine_definition.includes('$$'), {
    path: ['routine_definition'],
    error: 'An external body cannot hold $$',
  })
  .transform((info) => {
    const returnsTable = info.data_type === 'TABLE_TYPE' && info.return_params !== '()';
    const body =
      info.routine_body === 'SQL'
        ? `RETURN ${info.routine_definition.replace(/^\s*RETURN\s/i, '')}`
        : `LANGUAGE ${info.external_language || 'Python'} AS $$${info.routine_definition}$$`;
    const returns = returnsTable ? `TABLE ${info.return_params}` : info.full_data_type;
    return { definition: `${info.input_params} RETURNS ${returns} ${body}` };
  });
