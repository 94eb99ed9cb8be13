import { grantline } from '../frame/command-line';
import type { Served } from '../product/site';

/** One thing that someone does, through one interface. */
export interface Call {
  readonly through: 'Console' | 'REST' | 'SQL' | 'Command line';
  /** What it is given or answers grows with the shape, so its time may too. */
  readonly grows?: boolean;
  make(site: Served, size: number): Promise<unknown>;
}

export interface Shape {
  /** What `sizes` count. */
  readonly unit: string;
  readonly sizes: readonly [small: number, large: number];
  /** The statements that build it. */
  script(size: number): string[];
  readonly calls: Record<string, Call>;
}

type BySize<Value> = Value | ((size: number) => Value);

function at<Value extends object | string>(size: number, value: BySize<Value>): Value {
  return typeof value === 'function' ? (value as (size: number) => Value)(size) : value;
}

export function query(name: string, input: BySize<object> = {}, as: 'admin' | 'narrow' = 'admin'): Call {
  return { through: 'Console', make: (site, size) => site[as].query(name, at(size, input)) };
}

export function rest(path: BySize<string>, params?: Record<string, string>): Call {
  return { through: 'REST', make: ({ admin }, size) => admin.get(`/api/2.1/unity-catalog/${at(size, path)}`, params) };
}

/** A dry run, with its preview. */
export function sql(script: BySize<string>): Call {
  const make: Call['make'] = ({ admin }, size) => admin.post('/api/v1/sql', { sql: at(size, script), dryRun: true });
  return { through: 'SQL', make };
}

export function command(words: BySize<string[]>): Call {
  return { through: 'Command line', make: ({ installation }, size) => grantline(installation, ...at(size, words)) };
}

export function growing(call: Call): Call {
  return { ...call, grows: true };
}

export function numbered(count: number, statements: (number: number) => string): string[] {
  return Array.from({ length: count }, (_, index) => statements(index + 1));
}
