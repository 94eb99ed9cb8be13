import type { ObjectSummary } from '@/lib/catalog/object';

/** What every dialog of an object's page is given. */
export interface ObjectDialogProps {
  object: ObjectSummary;
  /** What it was opened for, from the URL. */
  subject: string | null;
  onClose: () => void;
}
