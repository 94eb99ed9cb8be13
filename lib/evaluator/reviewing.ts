import { isAmongIdentities } from './approval';
import { refusalToRevoke, type Refusal } from './authority';
import { emptyCrowd, type Crowd, type Roster } from './census';
import type { Context } from './context';
import { ACCOUNT_USERS_ID, type Principal, type Securable } from './facts';
import { ANY_WORKSPACE, identitiesOf } from './identities';
import { memo } from './memo';
import { metastorePlace, placeOf } from './place';
import type { Viewer } from './viewer';
import { Crowds } from './who-can';

/** Starting and closing. */
export function refusalToRunReview({ subject }: Viewer): Refusal {
  return subject.isMetastoreAdmin ? null : 'Only the metastore admin starts and closes reviews.';
}

/** `account users`, and any group that it is in. */
function holdsEveryone({ state }: Context, grantee: Principal): boolean {
  return identitiesOf(state, ACCOUNT_USERS_ID).includes(grantee.id);
}

/** A grant to everyone is everyone's own, and would go unreviewed unless the metastore admin were let. */
export function refusalToReview(viewer: Viewer, object: Securable, grantee: Principal): Refusal {
  const { context, principal, subject } = viewer;
  const refusal = refusalToRevoke(viewer, object);
  if (refusal) return refusal;
  if (holdsEveryone(context, grantee)) {
    return subject.isMetastoreAdmin ? null : 'A grant to everyone is reviewed by the metastore admin.';
  }
  if (!isAmongIdentities(context, principal, grantee)) return null;
  return `Nobody reviews a grant to ${grantee.kind === 'GROUP' ? 'a group that they are in' : 'themselves'}.`;
}

/** Reading the metadata of a container is reading that of all in it. */
export function seesWholeReview(viewer: Viewer, scopeId: number): boolean {
  return viewer.readsRecordsOf(scopeId);
}

/** For someone who does not see the whole review. */
export function seesItemsOn(viewer: Viewer, securableId: number): boolean {
  const object = viewer.state.securables.get(securableId);
  return object !== undefined && viewer.readsMetadata(object);
}

/** The rule of `refusalToReview` for everyone at once, from any workspace. Valid while the state stays as it is. */
export class Reviewers {
  private readonly context: Context;
  private readonly crowds: Crowds;
  private readonly admins: Crowd;
  private readonly holders = new Map<number, Crowd>();
  /** Items come object by object. */
  private last?: { object: Securable; managers: Crowd };

  constructor(context: Context) {
    this.context = { ...context, workspace: null };
    this.crowds = new Crowds(this.context);
    this.admins = this.crowds.whoCan('MANAGE', metastorePlace(context.state));
  }

  /** The active users and service principals who have the grantee among their identities. Do not change it. */
  reachedBy(grantee: Principal): Crowd {
    return memo(this.holders, grantee.id, () => {
      const crowd = emptyCrowd();
      this.crowds.census.addHolder(this.context.state, crowd, grantee.id, ANY_WORKSPACE);
      return crowd.intersection(this.crowds.census.active);
    });
  }

  /** Who is asked: the metastore admins only where nobody else could. Empty when nobody could at all. */
  askedAbout(object: Securable, grantee: Principal): Crowd {
    if (holdsEveryone(this.context, grantee)) return this.admins;
    if (this.last?.object !== object) {
      this.last = { object, managers: this.crowds.whoCan('MANAGE', placeOf(this.context.state, object)) };
    }
    const able = this.last.managers.new_difference(this.reachedBy(grantee));
    const others = able.new_difference(this.admins);
    return others.isEmpty() ? able : others;
  }

  get roster(): Roster {
    return this.crowds.census.roster;
  }

  peopleIn(crowd: Crowd): Principal[] {
    return this.roster.peopleIn(crowd);
  }
}
