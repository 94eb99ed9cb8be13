import type { Principal, Securable } from '@/lib/evaluator/facts';
import type { Asker } from '../holding';
import { manages } from '../managing';
import { sees } from '../seeing';
import { can } from '../using';
import { bindingsAllowChange } from '../workspaces';
import { kindsNamedBy, metastore, objectNamed, principalNamed, type Rows, type World } from '../world';

export const RANKING = [
  'NOT_FOUND',
  'PERMISSION_DENIED',
  'PRINCIPAL_NOT_FOUND',
  'NOT_APPLICABLE',
  'ALREADY_EXISTS',
  'NOT_EMPTY',
  'IN_USE',
  'INVALID',
] as const;
type Fault = (typeof RANKING)[number];
export type Outcome = Fault | 'OK';

/** Facts that the reference makes count from here, so that they can be told from those that were there. */
const FIRST_NEW_ID = 1_000_000;

export interface Ref {
  kind: string;
  name: string;
}

/** Thrown when a fault leaves nothing further to judge. */
export class Halt extends Error {}

/**
 * One command on trial. Rules note every fault that they find, in any order, and edit `after` as if there were none.
 * The outcome is the fault that ranks first.
 */
export class Trial implements Asker {
  readonly after: World;
  private faults: Fault[] = [];
  private nextId = FIRST_NEW_ID;

  constructor(
    readonly world: World,
    readonly principal: Principal,
    readonly workspaceId: number | null,
  ) {
    this.after = { ...world };
  }

  get outcome(): Outcome {
    return RANKING.find((fault) => this.faults.includes(fault)) ?? 'OK';
  }

  require(condition: unknown, fault: Fault): void {
    if (!condition) this.faults.push(fault);
  }

  forgive(fault: Fault): void {
    this.faults = this.faults.filter((other) => other !== fault);
  }

  halt(fault: Fault): never {
    this.faults.push(fault);
    throw new Halt();
  }

  permit(condition: unknown): void {
    this.require(condition, 'PERMISSION_DENIED');
  }

  can(privilege: string, object: Securable = metastore(this.world)): boolean {
    return can(this, privilege, object);
  }

  /** Managing, for a change other than to grants, owners and bindings. */
  mayAlter(object: Securable): boolean {
    return manages(this, object) && bindingsAllowChange(this, object);
  }

  lookUp({ kind, name }: Ref): Securable | undefined {
    const object = objectNamed(this.world, kindsNamedBy(kind), name);
    return object && sees(this, object) ? object : undefined;
  }

  find(ref: Ref): Securable {
    return this.lookUp(ref) ?? this.halt('NOT_FOUND');
  }

  findPrincipal(name: string): Principal {
    return principalNamed(this.world, name) ?? this.halt('PRINCIPAL_NOT_FOUND');
  }

  add<Type extends keyof Rows>(type: Type, fields: Omit<Rows[Type][number], 'id'>): Rows[Type][number] {
    const row = { ...fields, id: this.nextId++ } as Rows[Type][number];
    Object.assign(this.after, { [type]: [...this.after[type], row] });
    return row;
  }

  edit<Type extends keyof Rows>(type: Type, id: number, fields: Partial<Rows[Type][number]>): void {
    Object.assign(this.after, { [type]: this.after[type].map((row) => (row.id === id ? { ...row, ...fields } : row)) });
  }

  remove<Type extends keyof Rows>(type: Type, test: (row: Rows[Type][number]) => boolean): void {
    Object.assign(this.after, { [type]: this.after[type].filter((row) => !test(row)) });
  }

  addObject(fields: Pick<Securable, 'kind' | 'name' | 'parentId'> & Partial<Securable>): Securable {
    const plain = { subtype: null, isolated: false, path: null, sourcesUnknown: false, filtered: false };
    return this.add('securable', { ...plain, ownerId: this.principal.id, ...fields });
  }

  addGrant(object: Securable, privilege: string, granteeId: number, expiresAt: number | null = null): void {
    this.add('grant', { securableId: object.id, privilege, granteeId, expiresAt, requestId: null });
  }

  setLink(kind: Rows['link'][number]['kind'], fromId: number, toId: number, present = true): void {
    this.remove('link', (link) => link.kind === kind && link.fromId === fromId && link.toId === toId);
    if (present) this.add('link', { kind, fromId, toId });
  }
}

export const isValidName = (name: string): boolean => /^[^. /\p{Cc}]{1,255}$/u.test(name);
