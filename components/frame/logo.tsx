import Image from 'next/image';
import type { ReactNode } from 'react';

export function Logo({ size }: { size: number }): ReactNode {
  return <Image src="/icon.svg" alt="" width={size} height={size} unoptimized loading="eager" />;
}
