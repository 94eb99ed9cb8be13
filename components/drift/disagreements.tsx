import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { ShownDisagreement } from '@/lib/connector/drift/list';
import { disagreementInWords } from '@/lib/connector/result-words';

export function Disagreements({ disagreements }: { disagreements: ShownDisagreement[] }): ReactNode {
  if (disagreements.length === 0) return null;
  return (
    <Notice tone="danger">
      <p className="font-medium">In the last sync, upstream disagreed with Grantline. Trust upstream.</p>
      <ul className="my-1">
        {disagreements.map(disagreementInWords).map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
      <p>The cause can be a change during the sync, a group that the credential cannot read, or a tag-based policy.</p>
    </Notice>
  );
}
