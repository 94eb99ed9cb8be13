import { UC } from '@/lib/wire/names';
import { routineInfo } from '@/lib/wire/routine';
import type { Collection } from '../collection';
import { dependenciesOf, typeNameOf } from '../fields';
import { routineIn } from '../sql-text';

export const functions: Collection = {
  path: `${UC}/functions`,
  listKey: 'functions',
  kinds: ['FUNCTION', 'PROCEDURE'],
  paging: { whole: true },
  browsable: true,
  idField: 'function_id',
  fixed: ['routine_definition'],
  unwrap: (body, { creating }) => (creating ? (body.function_info ?? {}) : body),
  create: routineInfo,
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
