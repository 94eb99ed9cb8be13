import type { Context } from './context';
import type { Securable } from './facts';
import type { ObjectRef } from './names';
import { Viewer } from './viewer';

/**
 * Looks at the facts of another time with the rights of today: an object's own, or for a dropped one, those on its
 * nearest surviving container. It may change nothing.
 */
export class PastViewer extends Viewer {
  constructor(
    context: Context,
    private readonly present: Viewer,
  ) {
    super(context, present.principal, { seesAll: present.seesAll, powerless: true });
  }

  /** By the name that it had then, or else by the one that it has now. */
  override tryFind(ref: ObjectRef): Securable | undefined {
    const today = this.present.tryFind(ref);
    return super.tryFind(ref) ?? (today && this.state.securables.get(today.id));
  }

  override sees(object: Securable): boolean {
    const today = this.today(object);
    return today ? this.present.sees(today) : this.readsMetadata(object);
  }

  override onlyBrowses(object: Securable): boolean {
    const today = this.today(object);
    return today !== undefined && this.present.onlyBrowses(today);
  }

  override children(container: Securable): readonly Securable[] {
    return this.state.childrenOf(container.id).filter((child) => this.sees(child));
  }

  override readsMetadata(object: Securable): boolean {
    const today = this.today(object);
    return today ? this.present.readsMetadata(today) : this.readsMetadata(this.state.securable(object.parentId));
  }

  override seesAllGrantsOn(object: Securable): boolean {
    const today = this.today(object);
    return today ? this.present.seesAllGrantsOn(today) : this.readsMetadata(object);
  }

  override get hasFullView(): boolean {
    return this.present.hasFullView;
  }

  override get seesDirectory(): boolean {
    return this.present.seesDirectory;
  }

  private today({ id }: Securable): Securable | undefined {
    return this.present.state.securables.get(id);
  }
}
