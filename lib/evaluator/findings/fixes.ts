import { refusalToAlter, refusalToGrant, refusalToRemoveAsset, refusalToRevoke, type Refusal } from '../authority';
import type { Principal, Securable } from '../facts';
import type { Ground, Need } from '../holding';
import { refusalToEdit } from '../mirror';
import { refOf, type ObjectRef } from '../names';
import { distinctNeeds } from '../shortfall';
import type { Viewer } from '../viewer';
import type { GrantGround } from './scan';

/** The commands that fixes are made of. */
export type FixCommand = { object: ObjectRef } & (
  | { type: 'grant'; privileges: string[]; grantee: string; until?: number }
  | { type: 'removeGrant'; grantId: number }
  | { type: 'setOwner'; owner: string }
  | { type: 'setAsset'; asset: ObjectRef; present: false }
  | { type: 'drop' }
);

export const FIX_IDS = ['grant', 'remove', 'move', 'transfer', 'drop'] as const;

export interface FindingFix {
  /** Unique among one finding's fixes. */
  id: (typeof FIX_IDS)[number];
  label: string;
  commands: FixCommand[];
  /** A principal that the person must pick. Its name is empty in `commands` until `withPick` fills it in. */
  pick: 'owner' | 'group' | null;
  /** Why the viewer may not make it. */
  refusal: Refusal;
}

export function withPick({ commands }: Pick<FindingFix, 'commands'>, name: string): FixCommand[] {
  return commands.map((command) => {
    if (command.type === 'setOwner') return { ...command, owner: name };
    return command.type === 'grant' && command.grantee === '' ? { ...command, grantee: name } : command;
  });
}

export function newOwner(viewer: Viewer, object: Securable): FindingFix {
  return {
    id: 'transfer',
    label: 'Change the owner',
    commands: [{ type: 'setOwner', object: refOf(viewer.state, object), owner: '' }],
    pick: 'owner',
    refusal: refusalToRevoke(viewer, object),
  };
}

/** Removes the grant, or for ownership, passes the object on. */
export function withdrawal(viewer: Viewer, { level: { object }, grant }: Ground): FindingFix {
  if (!grant) return newOwner(viewer, object);
  return {
    id: 'remove',
    label: 'Remove the grant',
    commands: [{ type: 'removeGrant', object: refOf(viewer.state, object), grantId: grant.id }],
    pick: null,
    refusal: refusalToRevoke(viewer, object),
  };
}

export function moveToGroup(viewer: Viewer, ground: GrantGround): FindingFix[] {
  const { level, grant } = ground;
  // An import can bring a MANAGE that ends, and nobody can grant one.
  if (grant.privilege === 'MANAGE' && grant.expiresAt !== null) return [];
  const removal = withdrawal(viewer, ground);
  const object = refOf(viewer.state, level.object);
  const until = grant.expiresAt ?? undefined;
  return [
    {
      ...removal,
      id: 'move',
      label: 'Move it to a group',
      // The grant comes first, since the one that goes may be what lets the actor make it.
      commands: [{ type: 'grant', object, privileges: [grant.privilege], grantee: '', until }, ...removal.commands],
      pick: 'group',
    },
  ];
}

/** The viewer must see the object of each need. */
export function addition(
  viewer: Viewer,
  label: string,
  grantee: Principal,
  missing: readonly Need[],
  until?: number,
): FindingFix {
  const needs = distinctNeeds(missing);
  return {
    id: 'grant',
    label,
    commands: needs.map(({ place, privilege }) => ({
      type: 'grant',
      object: refOf(viewer.state, place.object),
      privileges: [privilege],
      grantee: grantee.name,
      until,
    })),
    pick: null,
    refusal: needs.map(({ place, privilege }) => refusalToGrant(viewer, place.object, privilege)).find(Boolean) ?? null,
  };
}

/** What the owner of a view, routine or share lacks. Nothing unless the viewer may know of it all, and it can be granted. */
export function grantToOwner(viewer: Viewer, owner: Principal, missing: readonly Need[]): FindingFix[] {
  const isOffered = ({ place, privilege }: Need): boolean =>
    viewer.sees(place.object) && place.shape.gives.has(privilege);
  return owner.active && missing.every(isOffered)
    ? [addition(viewer, 'Grant what the owner lacks', owner, missing)]
    : [];
}

export function assetRemoval(viewer: Viewer, share: Securable, assets: readonly Securable[]): FindingFix {
  const object = refOf(viewer.state, share);
  return {
    id: 'remove',
    label: assets.length === 1 ? 'Take it out of the share' : 'Take them out of the share',
    commands: assets.map((asset) => ({ type: 'setAsset', object, asset: refOf(viewer.state, asset), present: false })),
    pick: null,
    refusal: refusalToEdit(viewer.state, 'link') ?? refusalToRemoveAsset(viewer, share),
  };
}

export function dropping(viewer: Viewer, object: Securable): FindingFix {
  return {
    id: 'drop',
    label: `Drop the ${object.kind.toLowerCase()}`,
    commands: [{ type: 'drop', object: refOf(viewer.state, object) }],
    pick: null,
    refusal: refusalToEdit(viewer.state, 'securable') ?? refusalToAlter(viewer, object),
  };
}
