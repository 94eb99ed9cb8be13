'use client';

import clsx from 'clsx';
import { Upload } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { LIMIT_IN_WORDS } from '@/lib/files/limits';

function takeFiles(input: HTMLInputElement | null, onPick: (files: File[]) => void): void {
  if (!input?.files?.length) return;
  onPick([...input.files]);
  // So that the same file can be picked again once it is mended.
  input.value = '';
}

export function DropZone({ onPick, compact }: { onPick: (files: File[]) => void; compact: boolean }): ReactNode {
  const [isOver, setIsOver] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  // Files may have been picked before the page's scripts arrived.
  useEffect(() => takeFiles(input.current, onPick), [onPick]);
  return (
    <label
      onDragOver={(event) => {
        event.preventDefault();
        setIsOver(true);
      }}
      onDragLeave={() => setIsOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setIsOver(false);
        onPick([...event.dataTransfer.files]);
      }}
      className={clsx(
        'relative flex cursor-pointer items-center justify-center rounded-lg border border-dashed px-6 text-center',
        'outline-offset-2 outline-accent has-focus-visible:outline-2',
        compact ? 'gap-2 py-3' : 'flex-col gap-1 py-12',
        isOver ? 'border-accent bg-accent-soft' : 'border-line-strong hover:bg-canvas',
      )}
    >
      <input
        type="file"
        multiple
        className="sr-only"
        ref={input}
        onChange={({ target }) => takeFiles(target, onPick)}
      />
      <Upload aria-hidden className={clsx('text-faint', !compact && 'mb-1.5 size-5')} />
      <span className="font-medium">
        <span className="text-accent">Choose files</span> or drop them here
      </span>
      {!compact && (
        <span className="text-muted">CSV, TSV, Excel, JSON and SQL files, up to {LIMIT_IN_WORDS} in all</span>
      )}
    </label>
  );
}
