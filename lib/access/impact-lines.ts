import type { Preview } from './preview';

/** A preview for a terminal. */
export function impactLines(impact: Preview): string[] {
  const people = (total: number, first: Preview['gaining']): string => {
    const names = [...first.map(({ name }) => name), ...(total > first.length ? ['...'] : [])];
    return `${impact.partial ? 'at least ' : ''}${total}${total > 0 ? ` (${names.join(', ')})` : ''}`;
  };
  const recipients = (verb: string, names: readonly string[]): string[] =>
    names.length > 0 ? [`Recipients ${verb} access: ${names.join(', ')}`] : [];
  return [
    `Gaining access: ${people(impact.principalsGaining, impact.gaining)}`,
    `Losing access: ${people(impact.principalsLosing, impact.losing)}`,
    ...recipients('gaining', impact.recipientsGaining),
    ...recipients('losing', impact.recipientsLosing),
    ...impact.warnings.map(({ message }) => `Warning: ${message}`),
    ...(impact.limited ? ['Note: only the objects whose metadata you may read are counted.'] : []),
  ];
}
