import type { Context } from './context';
import { fail, failAbout } from './errors';
import { METASTORE_ID, type Principal, type Securable } from './facts';
import { isLive } from './holding';
import { kindsNamedBy, rulesOf } from './kinds';
import { listGrants, type GrantRow } from './listing';
import { fullName, inWords, lookUp, lookUpPrincipal, occupant, refOf, type ObjectRef } from './names';
import { placeNamed, placeOf, placeUnder, type Place } from './place';
import type { State } from './state/state';
import { Subject } from './subject';
import { didYouMean, nearest } from './suggest';

export function notFound(ref: ObjectRef): string {
  return `There is no ${inWords(ref)} that you can see.`;
}

/** The gate for reads: what one caller may know. Valid while the state stays as it is. */
export class Viewer {
  /** The caller's own rights, which `seesAll` never widens. */
  readonly subject: Subject;
  /** For the command line, whose user holds the database itself. */
  readonly seesAll: boolean;

  constructor(
    readonly context: Context,
    readonly principal: Principal,
    options: { seesAll?: boolean; powerless?: boolean } = {},
  ) {
    this.subject = new Subject(context, options.powerless ? { ...principal, active: false } : principal);
    this.seesAll = options.seesAll ?? false;
  }

  get state(): State {
    return this.context.state;
  }

  sees(object: Securable): boolean {
    return this.seesAll || this.subject.sees(object);
  }

  /** Undefined for hidden and absent alike. */
  tryFind(ref: ObjectRef): Securable | undefined {
    const object = lookUp(this.state, ref);
    return object && this.sees(object) ? object : undefined;
  }

  /** `NOT_FOUND` for hidden and absent alike. */
  find(ref: ObjectRef): Securable {
    return this.tryFind(ref) ?? failAbout(ref.kind, 'NOT_FOUND', notFound(ref) + this.hintFor(ref));
  }

  /** `find`, for a question that may be asked again and again. */
  findPlace(ref: ObjectRef): Place {
    const place = placeNamed(this.state, ref);
    return place && (this.seesAll || this.subject.seesAt(place)) ? place : placeOf(this.state, this.find(ref));
  }

  /** Ordered by name. */
  children(container: Securable): readonly Securable[] {
    const children = this.state.childrenOf(container.id);
    if (this.seesAll) return children;
    const place = placeOf(this.state, container);
    // Not at the top, where a binding can hide one child and not the next.
    if (container.id !== METASTORE_ID && this.subject.canAt('READ METADATA', place)) return children;
    return children.filter((child) => this.subject.seesAt(placeUnder(place, child)));
  }

  /** Sees it only through BROWSE. */
  onlyBrowses(object: Securable): boolean {
    const place = placeOf(this.state, object);
    return this.subject.browses(place) && !this.subject.usesAnything(place) && !this.readsMetadata(object);
  }

  /** May ask about others' access to it, and read its history. */
  readsMetadata(object: Securable): boolean {
    return this.seesAll || this.subject.can('READ METADATA', object);
  }

  /** By id, for a record that outlives its object. That of a dropped one is for those from whom nothing is hidden. */
  readsRecordsOf(securableId: number): boolean {
    const object = this.state.securables.get(securableId);
    return object ? this.readsMetadata(object) : this.hasFullView;
  }

  /** False when anything could be hidden from this caller, whether or not something is. */
  get hasFullView(): boolean {
    return this.seesAll || (this.context.workspace === null && this.subject.canOnMetastore('READ METADATA'));
  }

  requireMetadata(object: Securable): void {
    if (this.readsMetadata(object)) return;
    const name = inWords(refOf(this.state, object));
    fail(
      'PERMISSION_DENIED',
      `To ask about others' access to ${name} you must own or manage it, or have READ METADATA.`,
    );
  }

  /** Whoever sees an object may ask about their own access to it. */
  mayAskAbout(principal: Principal, object: Securable): boolean {
    return principal.id === this.principal.id ? this.sees(object) : this.readsMetadata(object);
  }

  /** By name, since the refusal ranks above there being no such principal. */
  requireMayAskAbout(principalName: string, object: Securable): void {
    if (lookUpPrincipal(this.state, principalName)?.id !== this.principal.id) this.requireMetadata(object);
  }

  seesAllGrantsOn(object: Securable): boolean {
    if (this.readsMetadata(object)) return true;
    if (object.id === METASTORE_ID) return this.subject.isAccountAdmin;
    return object.kind === 'SHARE' && this.subject.canOnMetastore('USE SHARE');
  }

  /** Whose grants on an object it sees: everyone's, or only those of its own identities. */
  seenGranteesOn(object: Securable): (granteeId: number) => boolean {
    if (this.seesAllGrantsOn(object)) return () => true;
    const own = this.subject.holder();
    return (granteeId) => own.is(granteeId);
  }

  /** The rows of SHOW GRANTS that the caller may see; with `of`, those of that principal's identities. */
  grantsOn(object: Securable, of?: Principal): GrantRow[] {
    if (!this.sees(object)) return [];
    const isSeen = this.seenGranteesOn(object);
    const wanted = of ? new Subject(this.context, of).holder() : null;
    const include = (granteeId: number): boolean => isSeen(granteeId) && (wanted?.is(granteeId) ?? true);
    return listGrants(this.context, placeOf(this.state, object), include);
  }

  /** What a share or clean room holds. USE SHARE names a share's assets, even those that are otherwise hidden. */
  assetsOf(holder: Securable): Securable[] {
    const namesAll = holder.kind === 'SHARE' && this.subject.canOnMetastore('USE SHARE');
    return this.state.linksFrom
      .at(holder.id)
      .filter((link) => link.kind === 'ASSET')
      .map((link) => this.state.securable(link.toId))
      .filter((asset) => namesAll || this.sees(asset));
  }

  /** The shares granted to a recipient, which whoever sees the recipient may list. */
  sharesOf(recipient: Securable): Securable[] {
    if (!this.sees(recipient)) return [];
    const grants = this.state.grantsTo.at(recipient.id).filter((grant) => isLive(grant, this.context));
    return [...new Set(grants.map((grant) => this.state.securable(grant.securableId)))];
  }

  /** May read a view's query, a routine's body or a model's versions. */
  seesBody(object: Securable): boolean {
    if (this.readsMetadata(object)) return true;
    if (rulesOf(object.kind).namespace === 'FUNCTION') {
      const place = placeOf(this.state, object);
      return this.subject.usesAnything(place) && this.subject.holder().holds({ place, privilege: 'EXECUTE' });
    }
    // A query spells out its sources, and a hidden one must not be named.
    return (
      !object.sourcesUnknown &&
      this.state.sourcesOf
        .at(object.id)
        .every(({ targetId }) => targetId !== null && this.sees(this.state.securable(targetId)))
    );
  }

  /** Whoever can tag a model can name its versions. To anyone else who may not list them there are none. */
  mayNameVersionsOf(model: Securable): boolean {
    return this.seesBody(model) || this.subject.can('APPLY TAG', model);
  }

  /** What a routine reads is part of its body, which BROWSE does not show. */
  seesSourcesOf(object: Securable): boolean {
    return rulesOf(object.kind).namespace !== 'FUNCTION' || this.seesBody(object);
  }

  /** May hear the name of something dropped, by its rights on the nearest container of that name that still exists. */
  knowsDropped(name: string): boolean {
    const [catalog = '', schema] = name.split('.');
    const container =
      occupant(this.state, 'SCHEMA', `${catalog}.${schema}`) ?? occupant(this.state, 'CATALOG', catalog);
    return this.readsMetadata(container ?? this.state.securable(METASTORE_ID));
  }

  /** Everyone may look up principals by name. Who is in which group is for admins, auditors and the member. */
  seesMembershipsOf(principal: Principal): boolean {
    return this.seesDirectory || principal.id === this.principal.id;
  }

  requireMembershipsOf(principal: Principal): void {
    if (this.seesMembershipsOf(principal)) return;
    fail('PERMISSION_DENIED', "Only admins and auditors may list a group's members, or the groups of others.");
  }

  /** That a principal may assign a governed tag. As with grants, a narrow caller hears only of its own identities. */
  seesAssigner(principalId: number): boolean {
    return this.seesDirectory || this.subject.holder().is(principalId);
  }

  get seesDirectory(): boolean {
    return this.seesAll || this.subject.isAccountAdmin || this.subject.canOnMetastore('READ METADATA');
  }

  private hintFor({ kind, name }: ObjectRef): string {
    const { namespace } = rulesOf(kindsNamedBy(kind)[0] as string);
    const otherKind = occupant(this.state, namespace, name);
    if (otherKind && this.sees(otherKind)) return ` Did you mean ${inWords(refOf(this.state, otherKind))}?`;

    const parts = name.toLowerCase().split('.');
    let found: Securable | undefined;
    for (const [depth, part] of parts.entries()) {
      const within = depth === parts.length - 1 ? namespace : depth === 0 ? 'CATALOG' : 'SCHEMA';
      const isAllowed = (child: Securable): boolean => rulesOf(child.kind).namespace === within && this.sees(child);
      found = nearest(part, this.state.childrenOf(found?.id ?? METASTORE_ID), (child) => child.name, isAllowed);
      if (!found) return '';
    }
    return didYouMean(found && fullName(this.state, found));
  }
}
