'use client';

import { type ReactNode, useState } from 'react';
import { commentOnRequest } from '@/app/actions/requests';
import { useAction } from '@/components/data/mutations';
import { useConsoleQuery } from '@/components/data/queries';
import { Button } from '@/components/ui/button';
import { Textarea } from '@/components/ui/field';
import { ErrorNotice } from '@/components/ui/notice';
import { QueryState } from '@/components/ui/query-state';
import { Time } from '@/components/ui/time';

export function Thread({ id }: { id: string }): ReactNode {
  const comments = useConsoleQuery('requestComments', { id }, { refetchInterval: 30_000 });
  const [text, setText] = useState('');
  const add = useAction(commentOnRequest, { onSuccess: () => setText('') });
  return (
    <>
      <QueryState query={comments} empty={<p className="text-muted">No comments yet.</p>}>
        {({ items }) => (
          <ol aria-label="Comments" className="divide-y rounded-lg border wrap-anywhere">
            {items.map((comment, index) => (
              <li key={index} className="px-3 py-2.5">
                <p className="flex flex-wrap items-baseline gap-x-2 text-xs text-muted">
                  <span className="text-sm font-medium text-ink">{comment.author}</span>
                  <Time at={comment.at} />
                </p>
                <p className="mt-0.5 whitespace-pre-line">{comment.text}</p>
              </li>
            ))}
          </ol>
        )}
      </QueryState>
      <form
        className="flex flex-col gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          add.mutate({ id, text });
        }}
      >
        <Textarea
          required
          rows={2}
          maxLength={2000}
          aria-label="Your comment"
          placeholder="Ask a question, or add what others should know"
          readOnly={add.isPending}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <ErrorNotice error={add.error} />
        <Button type="submit" className="self-end" refusal={null} busy={add.isPending}>
          Comment
        </Button>
      </form>
    </>
  );
}
