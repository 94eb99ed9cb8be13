import clsx from 'clsx';
import {
  Bot,
  Brain,
  Building2,
  CircleQuestionMark,
  Cloud,
  Database,
  DoorClosed,
  FileBraces,
  FolderOpen,
  Gauge,
  KeyRound,
  KeySquare,
  Landmark,
  Layers,
  Book,
  LoaderCircle,
  type LucideIcon,
  Plug,
  ScanEye,
  Share2,
  SquareFunction,
  Store,
  Table2,
  User,
  Users,
  Workflow,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { PrincipalKind } from '@/lib/evaluator/facts';
import type { Kind } from '@/lib/evaluator/kinds';

const ICONS: Record<Kind | PrincipalKind, LucideIcon> = {
  METASTORE: Landmark,
  CATALOG: Book,
  SCHEMA: Database,
  TABLE: Table2,
  VIEW: ScanEye,
  'MATERIALIZED VIEW': Layers,
  'METRIC VIEW': Gauge,
  VOLUME: FolderOpen,
  FUNCTION: SquareFunction,
  PROCEDURE: Workflow,
  MODEL: Brain,
  'STORAGE CREDENTIAL': KeyRound,
  'SERVICE CREDENTIAL': KeySquare,
  'EXTERNAL LOCATION': Cloud,
  'EXTERNAL METADATA': FileBraces,
  CONNECTION: Plug,
  SHARE: Share2,
  RECIPIENT: Building2,
  PROVIDER: Store,
  'CLEAN ROOM': DoorClosed,
  USER: User,
  'SERVICE PRINCIPAL': Bot,
  GROUP: Users,
};

/** The icon of a kind of securable or of principal. An imported kind that we do not know gets a question mark. */
export function KindIcon({ kind, className }: { kind: string; className?: string }): ReactNode {
  const Icon = Object.hasOwn(ICONS, kind) ? ICONS[kind as keyof typeof ICONS] : CircleQuestionMark;
  return <Icon aria-hidden className={className ?? 'text-faint'} />;
}

export function Spinner({ className }: { className?: string }): ReactNode {
  return <LoaderCircle aria-hidden className={clsx('animate-spin', className)} />;
}
