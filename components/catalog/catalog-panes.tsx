'use client';

import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { CatalogTree } from './catalog-tree';

/** The tree beside the page. A phone has room only for the page, and finds objects by search. */
export function CatalogPanes({ children }: { children: ReactNode }): ReactNode {
  return (
    <Group className="max-md:*:not-last:hidden! max-md:*:last:grow!">
      <Panel defaultSize={264} minSize={180} maxSize="50%" groupResizeBehavior="preserve-pixel-size">
        <CatalogTree />
      </Panel>
      <Separator
        aria-label="Resize the tree"
        className="w-px bg-line outline-offset-0 data-[separator=active]:bg-accent data-[separator=hover]:bg-accent"
      />
      <Panel>
        {/* The key starts each object at the top. */}
        <div key={usePathname()} id="pane" tabIndex={-1} className="relative h-full overflow-y-auto outline-none">
          {children}
        </div>
      </Panel>
    </Group>
  );
}
