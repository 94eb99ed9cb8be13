import type { Context } from './context';
import type { Securable } from './facts';
import { isLive } from './holding';
import { rulesOf } from './kinds';
import type { Privilege } from './privileges';
import { Subject } from './subject';

/** The privilege that reading an asset takes; null for what cannot be shared. */
export function privilegeToRead(asset: Securable): Privilege | null {
  if (rulesOf(asset.kind).namespace === 'TABLE') return 'SELECT';
  if (asset.kind === 'VOLUME') return 'READ VOLUME';
  if (asset.kind === 'MODEL') return 'EXECUTE';
  return asset.kind === 'SCHEMA' ? 'USE SCHEMA' : null;
}

/** The shares that hold an asset or its schema. */
export function sharesHolding({ state }: Context, asset: Securable): Securable[] {
  if (state.linksTo.count(asset.id) + state.linksTo.count(asset.parentId) === 0) return [];
  const links = [...state.linksTo.at(asset.id), ...state.linksTo.at(asset.parentId)];
  const holders = links.filter((link) => link.kind === 'ASSET').map((link) => state.securable(link.fromId));
  return [...new Set(holders)].filter((holder) => holder.kind === 'SHARE');
}

/** A share delivers an asset only while its owner, active or not, can read it. */
export function shareDelivers(context: Context, share: Securable, asset: Securable): boolean {
  const privilege = privilegeToRead(asset);
  if (!privilege || share.ownerId === null) return false;
  return new Subject(context, { ...context.state.principal(share.ownerId), active: true }).can(privilege, asset);
}

export function recipientsOf(context: Context, share: Securable): Securable[] {
  const { state } = context;
  const grants = state.grantsOn(share.id).filter((grant) => grant.privilege === 'SELECT' && isLive(grant, context));
  return [...new Set(grants.flatMap((grant) => state.securables.get(grant.granteeId) ?? []))];
}

export function recipientReads(context: Context, recipient: Securable, asset: Securable): boolean {
  return sharesHolding(context, asset).some(
    (share) =>
      recipientsOf(context, share).some(({ id }) => id === recipient.id) && shareDelivers(context, share, asset),
  );
}

/** What a share holds, with a schema standing for all in it that can be shared. */
export function contentsOfShare({ state }: Context, share: Securable): Securable[] {
  const assets = state.linksFrom
    .at(share.id)
    .flatMap((link) => (link.kind === 'ASSET' ? state.securable(link.toId) : []));
  const contents = assets.flatMap((asset) => (asset.kind === 'SCHEMA' ? state.childrenOf(asset.id) : [asset]));
  return [...new Set(contents)].filter(privilegeToRead);
}

/** Why a share does not deliver one of its assets, which is named as the viewer may hear it; null if it does. */
export function faultOfAsset(context: Context, holder: Securable, asset: Securable, assetName: string): string | null {
  if (holder.kind !== 'SHARE' || shareDelivers(context, holder, asset)) return null;
  return `The owner of share ${holder.name} cannot read ${assetName}, so no recipient can.`;
}
