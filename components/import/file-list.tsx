import { FileText, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import type { ImportReport } from '@/lib/files/report';
import { fileInWords } from '@/lib/files/report-words';

interface FileListProps {
  files: readonly File[];
  /** What each was recognised as, once that is known. */
  recognised?: ImportReport['files'];
  onRemove: (file: File) => void;
}

export function FileList({ files, recognised, onRemove }: FileListProps): ReactNode {
  return (
    <ul aria-label="Files" className="divide-y rounded-lg border">
      {files.map((file, index) => (
        <li key={index} className="flex h-9 items-center gap-2 pr-1.5 pl-3">
          <FileText aria-hidden className="text-faint" />
          <span className="min-w-0 flex-1 truncate font-medium">{file.name}</span>
          {recognised?.[index] && <span className="text-muted">{fileInWords(recognised[index])}</span>}
          <Button size="sm" variant="ghost" icon={X} label={`Remove ${file.name}`} onClick={() => onRemove(file)} />
        </li>
      ))}
    </ul>
  );
}
