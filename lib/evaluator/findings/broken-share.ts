import type { Context } from '../context';
import { METASTORE_ID, type Principal, type Securable } from '../facts';
import { countsIn } from '../identities';
import { placeOf } from '../place';
import type { Privilege } from '../privileges';
import { contentsOfShare, privilegeToRead, recipientsOf, shareDelivers } from '../sharing';
import { grantsWouldDo, missingIn, Subject } from '../subject';
import type { Viewer } from '../viewer';
import type { Rule } from './finding';
import { assetRemoval, grantToOwner, newOwner, type FindingFix } from './fixes';
import { examplesOf, nameOf } from './words';

/** Past this many assets, a command for each is no fix that anyone could review. */
const MAX_FIXED_ASSETS = 100;

function grantFixes(viewer: Viewer, owner: Principal, assets: readonly Securable[]): FindingFix[] {
  const isOwner = viewer.subject.holder().is(owner.id);
  if (!assets.every((asset) => isOwner || viewer.readsMetadata(asset))) return [];
  const anywhere: Context = { ...viewer.context, workspace: null };
  const subject = new Subject(anywhere, owner);
  const verdicts = assets.map((asset) =>
    subject.judge(privilegeToRead(asset) as Privilege, placeOf(viewer.state, asset), 'FIX'),
  );
  const isMendable = verdicts.every(({ unmet, workspaceId }) => grantsWouldDo(unmet) && countsIn(owner, workspaceId));
  return isMendable ? grantToOwner(viewer, owner, verdicts.flatMap(missingIn)) : [];
}

/** A share that holds something its owner cannot read, and so does not deliver it. */
export const brokenShare: Rule<readonly Securable[]> = {
  *find(context) {
    const { state } = context;
    for (const share of state.childrenOf(METASTORE_ID)) {
      if (share.kind !== 'SHARE' || share.ownerId === null) continue;
      const undelivered: Securable[] = [];
      for (const asset of contentsOfShare(context, share)) {
        if (!shareDelivers(context, share, asset)) undelivered.push(asset);
        yield null;
      }
      if (undelivered.length === 0) continue;
      yield {
        type: 'broken-share',
        key: `broken-share-${share.id}`,
        severity: recipientsOf(context, share).length > 0 ? 'high' : 'low',
        object: share,
        principal: state.principal(share.ownerId),
        factors: [share.ownerId, ...undelivered.map(({ id }) => id)],
        evidence: undelivered,
      };
    }
  },
  persists: (context, share) => contentsOfShare(context, share).some((asset) => !shareDelivers(context, share, asset)),
  tell(viewer, { object: share, principal, evidence: undelivered }) {
    const { state } = viewer;
    const owner = principal as Principal;
    const seen = undelivered.filter((asset) => viewer.sees(asset));
    const named = examplesOf(seen, (asset) => nameOf(state, asset));
    const unnamed = seen.length < undelivered.length ? 'something that you cannot see' : '';
    const what = [named, unnamed].filter(Boolean).join(', nor ');
    const isFixable = !unnamed && seen.length <= MAX_FIXED_ASSETS;
    // What comes with a shared schema cannot be taken out alone.
    const inSharedSchema = ({ parentId }: Securable): boolean =>
      state.linksTo.at(parentId).some(({ kind, fromId }) => kind === 'ASSET' && fromId === share.id);
    return {
      reason: `The ${nameOf(state, share)} delivers only what its owner can read, and ${owner.name} cannot read ${what}.`,
      fixes: [
        ...(isFixable ? grantFixes(viewer, owner, seen) : []),
        newOwner(viewer, share),
        ...(isFixable && !seen.some(inSharedSchema) ? [assetRemoval(viewer, share, seen)] : []),
      ],
    };
  },
};
