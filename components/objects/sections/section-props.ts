import type { Overview } from '@/lib/overview/overview';

export interface SectionProps {
  overview: Overview;
}
