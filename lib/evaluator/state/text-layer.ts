import { hashOf } from '../hash';
import { IdLayer } from './id-layer';
import { Layer } from './layer';

const SHARD_BITS = 9;

function shardOf(key: string): number {
  return hashOf(key) & ((1 << SHARD_BITS) - 1);
}

/** By text, in many small maps, so that a write copies only one of them. */
export class TextLayer<Value> extends Layer<string, Value> {
  constructor(private readonly shards = new IdLayer<Map<string, Value>>()) {
    super();
  }

  get(key: string): Value | undefined {
    return this.shards.get(shardOf(key))?.get(key);
  }

  set(key: string, value: Value | undefined): void {
    const shard = this.shards.edit<Map<string, Value>>(shardOf(key), (current) => new Map(current));
    if (value === undefined) shard.delete(key);
    else shard.set(key, value);
  }

  forEach(visit: (value: Value, key: string) => void): void {
    this.shards.forEach((shard) => shard.forEach(visit));
  }

  protected share(): TextLayer<Value> {
    return new TextLayer(this.shards.fork());
  }
}
