import { validName } from '@/lib/evaluator/names';

export const NAME_HINT = 'Kept in lower case. No periods, spaces or slashes.';

/** What the server would say of this name. An empty one is left to the input's `required`. */
export function problemWithName(name: string): string | null {
  try {
    if (name) validName(name);
    return null;
  } catch (error) {
    return (error as Error).message;
  }
}
