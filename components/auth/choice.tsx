import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

/** For the link or button around a `<Choice>`. */
export const CHOICE_CLASSES = 'flex w-full items-center gap-3 rounded-lg border px-3 py-2.5 text-left hover:bg-subtle';

export function Choice({ title, description }: { title: string; description: string }): ReactNode {
  return (
    <>
      <span className="min-w-0 flex-1">
        <span className="block font-medium">{title}</span>
        <span className="block text-xs text-muted">{description}</span>
      </span>
      <ChevronRight aria-hidden className="text-faint" />
    </>
  );
}
