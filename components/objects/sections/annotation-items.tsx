'use client';

import { MessageSquareText, Tag } from 'lucide-react';
import type { ReactNode } from 'react';
import { useDialog } from '@/components/data/url-state';
import { MenuItem } from '@/components/ui/menu';
import type { Refusals } from '@/lib/overview/controls';

/** The menu items for the comment and tags of an object, or of its column or version `subject`. */
export function AnnotationItems({ refusals, subject }: { refusals: Refusals; subject?: string }): ReactNode {
  const comment = useDialog('comment');
  const tags = useDialog('tags');
  return (
    <>
      <MenuItem icon={MessageSquareText} refusal={refusals.describe} onSelect={() => comment.open(subject)}>
        Edit comment
      </MenuItem>
      <MenuItem icon={Tag} refusal={refusals.tag} onSelect={() => tags.open(subject)}>
        Edit tags
      </MenuItem>
    </>
  );
}
