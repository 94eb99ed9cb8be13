import { z } from 'zod';

/** The query of a newer PATCH, which names the fields to change. It gives them, with `*` standing for all. */
export function maskQuery<Field extends string>(...fields: [Field, ...Field[]]): z.ZodType<{ update_mask: Field[] }> {
  const named = (mask: string): string[] => (mask === '*' ? fields : mask.split(',').map((field) => field.trim()));
  return z.object({
    update_mask: z
      .string()
      .transform(named)
      .pipe(z.array(z.enum(fields))),
  });
}
