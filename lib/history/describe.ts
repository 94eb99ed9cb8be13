import type { DetailSections, Pair } from '@/lib/commands/details';
import type { Change, Gap, Link, Principal, Securable, Source } from '@/lib/evaluator/facts';
import { gapInWords } from '@/lib/evaluator/gaps';
import { inWords, refOf, type ObjectRef } from '@/lib/evaluator/names';
import { listInWords } from '@/lib/evaluator/words';
import type { ChangeRow } from '@/lib/store/db';
import { changeOf } from '@/lib/store/log/change-row';
import type { Sight } from './sight';

export interface DescribedChange {
  effect: 'added' | 'removed' | 'changed';
  sentence: string;
  /** The end of a timed grant. */
  expiresAt: number | null;
  /** What it is about, by its name at the time; null for principals, workspaces and governed tags. */
  object: ObjectRef | null;
  /** The same by its present name; null once it is dropped. */
  objectNow: ObjectRef | null;
}

const SECTION_WORDS: Record<keyof DetailSections, string> = {
  comment: 'the comment',
  tags: 'the tags',
  columns: 'the columns',
  definition: 'the definition',
  properties: 'the properties',
  rowFilter: 'the row filter',
  versions: 'the versions',
  aliases: 'the aliases',
  attributes: 'the attributes',
  notebooks: 'the notebooks',
  allowlist: 'the allowlist',
  policy: 'the request policy',
};

interface Names {
  /** The object that the change is about. */
  object: string;
  /** A principal, recipient, workspace or governed tag. */
  of(id: number | null): string;
  /** Another object, which may be hidden. */
  ofObject(id: number | null): string;
}

/** A change that `sight` shows, in words, with names as they were. */
export function describeChange(row: ChangeRow, door: string, sight: Sight): DescribedChange {
  const { state } = sight.viewer;
  const object = row.objectKind === null ? null : { kind: row.objectKind, name: row.objectName ?? '' };
  const survivor = row.securableId === null ? undefined : state.securables.get(row.securableId);
  const change = changeOf(row);
  const stored = JSON.parse(row.names) as Record<number, string | undefined>;
  const of = (id: number | null): string => (id !== null && stored[id]) || 'nobody known';
  const names: Names = {
    object: object ? inWords(object) : '',
    of,
    ofObject: (id) => (id !== null && sight.mayName(id) ? of(id) : 'an object that you cannot see'),
  };
  return {
    effect: !change.before ? 'added' : !change.after ? 'removed' : 'changed',
    sentence: sentenceFor(change, door, names),
    expiresAt: change.type === 'grant' ? (change.after?.expiresAt ?? null) : null,
    object,
    objectNow: survivor ? refOf(state, survivor) : null,
  };
}

function sentenceFor({ type, before, after }: Change, door: string, names: Names): string {
  const { object, of } = names;
  switch (type) {
    case 'securable':
      return securableSentence(before, after, names);
    case 'principal':
      return principalSentence(before, after);
    case 'link':
      return linkSentence((after ?? before) as Link, after !== null, names);
    case 'grant':
      if (before && door === 'expiry')
        return `The grant of ${before.privilege} on ${object} to ${of(before.granteeId)} ended`;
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
      return sourceSentence(before, after, names);
    case 'detail':
      return detailSentence({ type, before, after }, object);
    case 'workspace':
      return `${after ? 'Created' : 'Dropped'} workspace ${(after ?? before)?.name}`;
    case 'upstream':
      return after ? `Connected to ${after.url}` : `Disconnected from ${before?.url}`;
    case 'gap':
      return `${after ? 'Noted' : 'No longer so'}: ${gapInWords((after ?? before) as Gap, object).replace(/(, so this .*)?\.$/, '')}`;
    case 'governedTag':
      if (before && after) return `Changed the allowed values of governed tag ${after.key}`;
      return `${after ? 'Created' : 'Dropped'} governed tag ${(after ?? before)?.key}`;
  }
}

function securableSentence(before: Securable | null, after: Securable | null, { object, of }: Names): string {
  if (!after) return `Dropped ${object}`;
  if (!before)
    return after.ownerId === null ? `Imported ${object}` : `Created ${object}, owned by ${of(after.ownerId)}`;
  const edits = [
    before.name !== after.name && `Renamed ${before.name} to ${object}`,
    before.parentId !== after.parentId && `Moved ${object} from another container`,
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
    before.localOnly !== after.localOnly &&
      `Found ${principal} to be ${after.localOnly ? 'absent or deactivated' : 'active'} upstream`,
    before.accountAdmin !== after.accountAdmin &&
      (after.accountAdmin ? `Made ${name} an account admin` : `Took the account admin role from ${name}`),
  ];
  const listing = after.membersUnknown ? 'Forgot' : 'Imported';
  return edits.filter(Boolean).join('. ') || `${listing} the members of ${principal}`;
}

function linkSentence({ kind, fromId, toId }: Link, added: boolean, { object, of, ofObject }: Names): string {
  if (kind === 'ASSIGN')
    return `${added ? 'Granted' : 'Revoked'} ASSIGN on governed tag ${of(toId)} ${added ? 'to' : 'from'} ${of(fromId)}`;
  const other = ofObject(toId);
  if (kind === 'ASSET') return added ? `Added ${other} to ${object}` : `Removed ${other} from ${object}`;
  if (kind === 'BUILT ON') return added ? `Built ${object} on ${other}` : `Took ${object} off ${other}`;
  return `${added ? 'Added' : 'Removed'} ${other} ${kind.toLowerCase()} of ${object}`;
}

function sourceSentence(before: Source | null, after: Source | null, { object, ofObject }: Names): string {
  const former = before?.targetId ? ofObject(before.targetId) : null;
  if (!after) return `Removed ${former ?? 'a dropped source'} from the sources of ${object}`;
  if (after.targetId !== null) return `Made ${ofObject(after.targetId)} a source of ${object}`;
  return former ? `Left ${object} without its source, ${former}` : `Left ${object} without one of its sources`;
}

function detailSentence({ before, after }: Change<'detail'>, object: string): string {
  const section = (after ?? before)?.section as keyof DetailSections;
  if (section !== 'tags') {
    return `${!before ? 'Set' : !after ? 'Removed' : 'Changed'} ${SECTION_WORDS[section]} of ${object}`;
  }
  const [was = [], is = []] = [before, after].map((detail) =>
    (JSON.parse(detail?.value ?? '[]') as Pair[]).map(({ key, value }) => (value ? `${key} = ${value}` : key)),
  );
  const [set, unset] = [is.filter((tag) => !was.includes(tag)), was.filter((tag) => !is.includes(tag))];
  if (set.length > 0) {
    return `Tagged ${object} with ${listInWords(set)}${unset.length > 0 ? `, in place of ${listInWords(unset)}` : ''}`;
  }
  return unset.length > 0 ? `Took ${listInWords(unset)} off the tags of ${object}` : `Reordered the tags of ${object}`;
}
