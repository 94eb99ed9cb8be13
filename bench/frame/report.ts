export interface Table {
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
  readonly note?: string;
}

export function asMarkdown({ title, columns, rows, note }: Table): string {
  const widths = columns.map((column, at) => Math.max(3, column.length, ...rows.map((row) => row[at]?.length ?? 0)));
  const line = (cells: readonly string[]): string =>
    `| ${widths.map((width, at) => (cells[at] ?? '').padEnd(width)).join(' | ')} |`;
  const lines = [line(columns), line(widths.map((width) => '-'.repeat(width))), ...rows.map(line)];
  return `### ${title}\n\n${lines.join('\n')}\n${note ? `\n${note}\n` : ''}`;
}

export function figure(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

export function duration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${figure(milliseconds / 1000)} s`;
  return milliseconds >= 1 ? `${figure(milliseconds)} ms` : `${figure(milliseconds * 1000)} µs`;
}

export function times(ratio: number): string {
  return `${figure(ratio)}×`;
}

/** Two cells: the value, and the target with whether it is met. */
export function atMost(value: number, limit: number, show: (value: number) => string = times): [string, string] {
  return [show(value), `at most ${show(limit)}: ${value <= limit ? 'met' : '**missed**'}`];
}

/** Two cells, like `atMost`. */
export function atLeast(value: number, limit: number, show: (value: number) => string = times): [string, string] {
  return [show(value), `at least ${show(limit)}: ${value >= limit ? 'met' : '**missed**'}`];
}
