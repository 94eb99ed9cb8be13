import type { Securable } from '../facts';
import { memo } from '../memo';
import type { State } from '../state/state';
import type { Viewer } from '../viewer';
import type { Warning } from '../warnings';
import { brokenShare } from './broken-share';
import { brokenView } from './broken-view';
import { dormantGrant } from './dormant';
import { fileBypass } from './file-bypass';
import type { Account, Finding, Rule, Search } from './finding';
import { broadGrant, deactivatedGrant, deactivatedOwner } from './holders';
import { openData } from './open-data';
import { redundantGrant } from './redundant';
import { FINDING_TYPES, type FindingType } from './types';
import { nameOf } from './words';

const RULES: Record<FindingType, Rule> = {
  'open-data': openData,
  'file-bypass': fileBypass,
  'broken-share': brokenShare,
  'broken-view': brokenView,
  'broad-grant': broadGrant,
  'deactivated-owner': deactivatedOwner,
  'deactivated-grant': deactivatedGrant,
  'dormant-grant': dormantGrant,
  'redundant-grant': redundantGrant,
};

/** Every finding in the metastore, whoever asks. */
export function* searchFindings(state: State, now: number): Search {
  for (const type of FINDING_TYPES) yield* RULES[type].find({ state, now, workspace: null });
}

/** Gives as much of a finding as the viewer may know; null for none. */
export function findingFilter(viewer: Viewer): (finding: Finding) => Finding | null {
  if (viewer.hasFullView) return (finding) => finding;
  const known = new Map<readonly Securable[], Securable[]>();
  const readable = (objects: readonly Securable[]): Securable[] =>
    memo(known, objects, () => objects.filter((object) => viewer.readsMetadata(object)));
  return (finding) => {
    if (!viewer.readsMetadata(finding.object)) return null;
    const rule = RULES[finding.type];
    return rule.narrow ? rule.narrow(finding, readable) : finding;
  };
}

/** For a finding that `findingFilter` has let through. */
export function accountOf(viewer: Viewer, finding: Finding): Account {
  return RULES[finding.type].tell(viewer, finding);
}

/** A warning when the finding would still stand in `after`, the state that a fix of it leaves. */
export function stillBroken(after: State, now: number, finding: Finding): Warning[] {
  const object = after.securables.get(finding.object.id);
  if (!object || !RULES[finding.type].persists?.({ state: after, now, workspace: null }, object)) return [];
  const message = `The ${nameOf(after, object)} stays broken: that owner cannot use all that it draws on either.`;
  return [{ code: 'BREAKS', message }];
}
