import type { DetailSections } from '@/lib/commands/details';
import type { Change, Link, Principal, Securable } from '@/lib/evaluator/facts';
import { inWords } from '@/lib/evaluator/names';
import type { ChangeRow } from '@/lib/store/db';
import { changeOf } from '@/lib/store/log/change-row';

export interface DescribedChange {
  effect: 'added' | 'removed' | 'changed';
  sentence: string;
  /** The end of a timed grant. */
  expiresAt: number | null;
}

const SECTION_WORDS: Record<keyof DetailSections, string> = {
  comment: 'the comment',
  tags: 'the tags',
  columns: 'the columns',
  definition: 'the definition',
  properties: 'the properties',
  rowFilter: 'the row filter',
  versions: 'the versions',
  notebooks: 'the notebooks',
  allowlist: 'the allowlist',
};

interface Names {
  /** The object that the change is about. */
  object: string;
  /** A principal, recipient, workspace or governed tag. */
  of(id: number | null): string;
  /** Another object, which may be hidden. */
  ofObject(id: number | null): string;
}

/** A logged change in words, with names as they were. `mayName` is asked of any other object that it mentions. */
export function describeChange(row: ChangeRow, mayName: (securableId: number) => boolean): DescribedChange {
  const change = changeOf(row);
  const stored = JSON.parse(row.names) as Record<number, string | undefined>;
  const of = (id: number | null): string => (id !== null && stored[id]) || 'nobody known';
  const names: Names = {
    object: inWords({ kind: row.objectKind ?? '', name: row.objectName ?? '' }),
    of,
    ofObject: (id) => (id !== null && mayName(id) ? of(id) : 'an object that you cannot see'),
  };
  return {
    effect: !change.before ? 'added' : !change.after ? 'removed' : 'changed',
    sentence: sentenceFor(change, names),
    expiresAt: change.type === 'grant' ? (change.after?.expiresAt ?? null) : null,
  };
}

function sentenceFor({ type, before, after }: Change, names: Names): string {
  const { object, of, ofObject } = names;
  switch (type) {
    case 'securable':
      return securableSentence(before, after, names);
    case 'principal':
      return principalSentence(before, after);
    case 'link':
      return linkSentence((after ?? before) as Link, after !== null, names);
    case 'grant':
      return after
        ? `Granted ${after.privilege} on ${object} to ${of(after.granteeId)}`
        : `Revoked ${before?.privilege} on ${object} from ${of(before?.granteeId ?? null)}`;
    case 'membership':
      return after
        ? `Added ${of(after.memberId)} to group ${of(after.groupId)}`
        : `Removed ${of(before?.memberId ?? null)} from group ${of(before?.groupId ?? null)}`;
    case 'binding':
      return after
        ? `Bound ${object} to workspace ${of(after.workspaceId)}${after.readOnly ? ', read-only' : ''}`
        : `Unbound ${object} from workspace ${of(before?.workspaceId ?? null)}`;
    case 'source':
      if (!after) return `Removed the source ${before?.lostName ?? ofObject(before?.targetId ?? null)} from ${object}`;
      if (after.targetId === null) return `The source ${after.lostName} of ${object} was dropped`;
      return `Made ${ofObject(after.targetId)} a source of ${object}`;
    case 'detail': {
      const section = SECTION_WORDS[(after ?? before)?.section as keyof DetailSections];
      return `${!before ? 'Set' : !after ? 'Removed' : 'Changed'} ${section} of ${object}`;
    }
    case 'workspace':
      return `${after ? 'Created' : 'Dropped'} workspace ${(after ?? before)?.name}`;
    case 'governedTag':
      return `${after ? 'Created' : 'Dropped'} governed tag ${(after ?? before)?.key}`;
  }
}

function securableSentence(before: Securable | null, after: Securable | null, { object, of }: Names): string {
  if (!after) return `Dropped ${object}`;
  if (!before)
    return after.ownerId === null ? `Imported ${object}` : `Created ${object}, owned by ${of(after.ownerId)}`;
  const edits = [
    before.name !== after.name && `Renamed ${before.name} to ${object}`,
    before.ownerId !== after.ownerId &&
      `Changed the owner of ${object} from ${of(before.ownerId)} to ${of(after.ownerId)}`,
    before.isolated !== after.isolated &&
      (after.isolated ? `Isolated ${object}` : `Opened ${object} to every workspace`),
    before.filtered !== after.filtered &&
      `${after.filtered ? 'Filtered or masked' : 'Lifted the filters and masks of'} ${object}`,
  ];
  return edits.filter(Boolean).join('. ') || `Redefined ${object}`;
}

function principalSentence(before: Principal | null, after: Principal | null): string {
  const { kind, name } = (after ?? before) as Principal;
  const principal = `${kind.toLowerCase()} ${name}`;
  if (!after) return `Dropped ${principal}`;
  if (!before) return `Created ${principal}${after.accountAdmin ? ', an account admin' : ''}`;
  const edits = [
    before.name !== name && `Renamed ${before.name} to ${principal}`,
    before.active !== after.active && `${after.active ? 'Activated' : 'Deactivated'} ${principal}`,
    before.accountAdmin !== after.accountAdmin &&
      (after.accountAdmin ? `Made ${name} an account admin` : `Took the account admin role from ${name}`),
  ];
  return edits.filter(Boolean).join('. ') || `Imported the members of ${principal}`;
}

function linkSentence({ kind, fromId, toId }: Link, added: boolean, { object, of, ofObject }: Names): string {
  if (kind === 'ASSIGN')
    return `${added ? 'Granted' : 'Revoked'} ASSIGN on governed tag ${of(toId)} ${added ? 'to' : 'from'} ${of(fromId)}`;
  const other = ofObject(toId);
  if (kind === 'ASSET') return added ? `Added ${other} to ${object}` : `Removed ${other} from ${object}`;
  if (kind === 'BUILT ON') return added ? `Built ${object} on ${other}` : `Took ${object} off ${other}`;
  return `${added ? 'Added' : 'Removed'} ${other} ${kind.toLowerCase()} of ${object}`;
}
