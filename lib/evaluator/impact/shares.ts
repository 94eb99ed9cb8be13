import type { Context } from '../context';
import type { Securable } from '../facts';
import { memo } from '../memo';
import { contentsOfShare, recipientsOf, shareDelivers, sharesHolding } from '../sharing';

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
  const recipients = recipientsOf(here, share);
  const audiences = new Map<Securable, Set<number>>();
  const audienceOf = (other: Securable): Set<number> =>
    memo(audiences, other, () => new Set(recipientsOf(there, other).map(({ id }) => id)));
  // Assets that the same shares deliver there have the same readers, so each such set of shares is tried once.
  const alternatives = new Map<string, Securable[]>();
  for (const { id } of contentsOfShare(here, share).filter((asset) => shareDelivers(here, share, asset))) {
    const asset = there.state.securables.get(id);
    const shares = asset ? sharesHolding(there, asset).filter((other) => shareDelivers(there, other, asset)) : [];
    alternatives.set(shares.map((other) => other.id).join(), shares);
  }
  return recipients.filter(({ id }) =>
    [...alternatives.values()].some((shares) => !shares.some((other) => audienceOf(other).has(id))),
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
