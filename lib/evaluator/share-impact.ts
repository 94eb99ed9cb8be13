import type { Context } from './context';
import type { Securable } from './facts';
import { contentsOfShare, recipientReads, recipientsOf, shareDelivers } from './sharing';

export interface ShareImpact {
  /** Recipients who can read something afterwards that they could not before, through any share. */
  gaining: Securable[];
  losing: Securable[];
  /** The share still holds an asset that it delivered before, and its owner can no longer read it. */
  breaks: boolean;
}

/** The recipients who get something through this share in `here` that they cannot read at all in `there`. */
function readingOnlyIn(here: Context, there: Context, shareId: number): Securable[] {
  const share = here.state.securables.get(shareId);
  if (!share) return [];
  const delivered = contentsOfShare(here, share).filter((asset) => shareDelivers(here, share, asset));
  return recipientsOf(here, share).filter((recipient) =>
    delivered.some(({ id }) => {
      const asset = there.state.securables.get(id);
      return !asset || !recipientReads(there, recipient, asset);
    }),
  );
}

export function shareImpact(before: Context, after: Context, shareId: number): ShareImpact {
  const [was, is] = [before, after].map(({ state }) => state.securables.get(shareId));
  const stopsDelivering = (asset: Securable): boolean => {
    const earlier = before.state.securables.get(asset.id);
    return !!was && !!is && !!earlier && shareDelivers(before, was, earlier) && !shareDelivers(after, is, asset);
  };
  return {
    gaining: readingOnlyIn(after, before, shareId),
    losing: readingOnlyIn(before, after, shareId),
    breaks: is !== undefined && contentsOfShare(after, is).some(stopsDelivering),
  };
}
