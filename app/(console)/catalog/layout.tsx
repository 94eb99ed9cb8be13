import type { ReactNode } from 'react';
import { CatalogPanes } from '@/components/catalog/catalog-panes';

export default function CatalogLayout({ children }: { children: ReactNode }): ReactNode {
  return <CatalogPanes>{children}</CatalogPanes>;
}
