/** Gravest first. */
export const SEVERITIES = ['high', 'medium', 'low'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const STATUSES = ['open', 'dismissed'] as const;
export type Status = (typeof STATUSES)[number];

/** Every type of finding, in the order of the list, with its name wherever it is shown. */
export const FINDING_TITLES = {
  'open-data': 'Open to everyone',
  'file-bypass': 'Files bypass grants',
  'broken-share': 'Broken share',
  'broken-view': 'Broken view or routine',
  'broad-grant': 'Broad grant to one account',
  'deactivated-owner': 'Deactivated owner',
  'deactivated-grant': 'Deactivated grantee',
  'dormant-grant': 'Grant that does nothing',
  'redundant-grant': 'Redundant grant',
} as const;

export type FindingType = keyof typeof FINDING_TITLES;
export const FINDING_TYPES = Object.keys(FINDING_TITLES) as [FindingType, ...FindingType[]];
