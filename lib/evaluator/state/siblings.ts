import type { Securable } from '../facts';
import { rulesOf } from '../kinds';
import { compareSiblings } from '../order';

/** The children of one container, by name. */
export class Siblings {
  private sortedCache: Securable[] | null = null;

  constructor(private readonly namespaces = new Map<string, Map<string, Securable>>()) {}

  copy(): Siblings {
    return new Siblings(new Map(Array.from(this.namespaces, ([namespace, names]) => [namespace, new Map(names)])));
  }

  get size(): number {
    return [...this.namespaces.values()].reduce((sum, names) => sum + names.size, 0);
  }

  named(namespace: string, name: string): Securable | undefined {
    return this.namespaces.get(namespace)?.get(name);
  }

  sorted(): readonly Securable[] {
    return (this.sortedCache ??= [...this.namespaces.values()]
      .flatMap((names) => [...names.values()])
      .sort(compareSiblings));
  }

  update(child: Securable, present: boolean): void {
    const { namespace } = rulesOf(child.kind);
    const names = this.namespaces.get(namespace) ?? new Map<string, Securable>();
    this.namespaces.set(namespace, names);
    this.sortedCache = null;
    if (present) names.set(child.name, child);
    else names.delete(child.name);
  }
}
