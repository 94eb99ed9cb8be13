import type { ReactNode } from 'react';
import { Td } from '@/components/ui/table';

export function CommentCell({ comment }: { comment?: string | null }): ReactNode {
  return (
    <Td className="text-muted">
      {comment && (
        <span className="line-clamp-2 wrap-anywhere" title={comment}>
          {comment}
        </span>
      )}
    </Td>
  );
}
