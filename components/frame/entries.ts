import {
  ClipboardCheck,
  GitCompareArrows,
  History,
  House,
  Inbox,
  KeyRound,
  Book,
  type LucideIcon,
  Send,
  Settings,
  ShieldAlert,
  SquareTerminal,
  Upload,
  Users,
} from 'lucide-react';
import type { Session } from '@/lib/console/session';

export interface Entry {
  href: string;
  label: string;
  icon: LucideIcon;
  /** A page that belongs to it and does not lie under its address. */
  alsoAt?: string;
  /** Without it, everyone gets the entry. */
  isFor?: (session: Session) => boolean;
  waiting?: (session: Session) => number;
}

/** May hear of changes to someone else's grants or groups. */
function looksAtOthers({ asksAboutOthers, seesDirectory }: Session): boolean {
  return asksAboutOthers || seesDirectory;
}

/** The rail, from top to bottom. The search offers the same pages. */
const ENTRIES: readonly Entry[] = [
  { href: '/', label: 'Home', icon: House },
  { href: '/catalog', label: 'Catalog', icon: Book },
  { href: '/access', label: 'Access', icon: KeyRound },
  { href: '/requests', label: 'Requests', icon: Inbox, waiting: (session) => session.requestsWaiting },
  {
    href: '/outbox',
    label: 'Outbox',
    icon: Send,
    isFor: (session) => session.upstream !== null && (looksAtOthers(session) || session.upstream.open > 0),
    waiting: (session) => session.upstream?.open ?? 0,
  },
  { href: '/reviews', label: 'Reviews', icon: ClipboardCheck, isFor: (session) => session.mayReview },
  { href: '/findings', label: 'Findings', icon: ShieldAlert, isFor: (session) => session.asksAboutOthers },
  {
    href: '/drift',
    label: 'Drift',
    icon: GitCompareArrows,
    isFor: (session) => session.upstream !== null && looksAtOthers(session),
  },
  { href: '/principals', label: 'Principals', icon: Users, alsoAt: '/offboard' },
  { href: '/sql', label: 'SQL', icon: SquareTerminal },
  { href: '/import', label: 'Import', icon: Upload, isFor: (session) => session.mayImport },
  { href: '/activity', label: 'Activity', icon: History, isFor: looksAtOthers },
  { href: '/settings', label: 'Settings', icon: Settings },
];

export function entriesFor(session: Session): Entry[] {
  return ENTRIES.filter(({ isFor }) => isFor?.(session) ?? true);
}
