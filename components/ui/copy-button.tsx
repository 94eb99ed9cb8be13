'use client';

import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button';
import { toast } from './toast';

async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast.success('Copied');
  } catch {
    toast.error('The browser did not allow copying. Select the text and copy it by hand.');
  }
}

export function CopyButton({ text, label }: { text: string; label: string }): ReactNode {
  return <Button variant="ghost" size="sm" icon={Copy} label={label} onClick={() => void copy(text)} />;
}
