import type { UpstreamGrant } from './client/client';

/** What upstream was seen to hold on one object. A principal that the mirror knows is named as the mirror names it. */
export interface ObservedAccess {
  /** Undefined when upstream did not say. */
  owner?: string;
  /** Undefined when they could not be read. */
  grants?: readonly UpstreamGrant[];
  /** False when the token may have been shown only its own grants, so that an absence proves nothing. */
  whole: boolean;
}

/** Undefined for an object that was not read, or that the log has changed since. */
export type Observed = (securableId: number) => ObservedAccess | undefined;
