import { z } from 'zod';
import { text } from '@/lib/commands/details';
import { quoteName } from '@/lib/evaluator/names';
import { UC } from '../../endpoint';
import type { Collection } from '../collection';
import { dependenciesOf, optionalText, typeNameOf } from '../fields';
import { routineIn } from '../sql-text';

const parameters = z
  .object({ parameters: z.array(z.object({ name: text.min(1), type_text: text.min(1) })).default([]) })
  .transform(
    (list) => `(${list.parameters.map(({ name, type_text }) => `${quoteName(name)} ${type_text}`).join(', ')})`,
  );

export const functions: Collection = {
  path: `${UC}/functions`,
  listKey: 'functions',
  kinds: ['FUNCTION', 'PROCEDURE'],
  paging: { whole: true },
  browsable: true,
  idField: 'function_id',
  fixed: ['routine_definition'],
  unwrap: (body, { creating }) => (creating ? (body.function_info ?? {}) : body),
  // `routine_dependencies` is not read: what a body uses is found in the body.
  create: z
    .object({
      input_params: parameters.default('()'),
      return_params: parameters.default('()'),
      data_type: optionalText,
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
    }),
  show(seen) {
    const { object, details } = seen;
    const always = { specific_name: object.name, security_type: object.subtype ?? 'DEFINER' };
    if (details.definition === undefined) return always;
    const { parameters: inputs, returns, language, body } = routineIn(details.definition);
    return {
      ...always,
      input_params: {
        parameters: inputs.map(({ name, type }, position) => ({
          name,
          position,
          type_text: type,
          type_name: typeNameOf(type),
        })),
      },
      data_type: returns && typeNameOf(returns),
      full_data_type: returns,
      parameter_style: 'S',
      routine_body: language ? 'EXTERNAL' : 'SQL',
      external_language: language,
      routine_definition: body,
      routine_dependencies: object.sourcesUnknown ? undefined : dependenciesOf(seen),
    };
  },
};
