import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

interface TableProps {
  label: string;
  /** `<Th>`s. */
  head: ReactNode;
  /** Columns keep the widths of their headers, and long names are cut short. Otherwise the table scrolls sideways. */
  fixed?: boolean;
  /** With `fixed`: it has too many columns for a narrow screen, where it scrolls sideways. */
  wide?: boolean;
  /** On a phone, a row's first two cells and its button share a line, and the other cells go below. */
  stacks?: boolean;
  /** `<Tr>`s. */
  children: ReactNode;
}

export function Table({ label, head, fixed, wide, stacks, children }: TableProps): ReactNode {
  return (
    <div role="group" aria-label={label} tabIndex={0} className="relative overflow-x-auto rounded-lg border">
      <table
        aria-label={label}
        className={clsx('w-full text-left', fixed && 'table-fixed', wide && 'min-w-3xl', stacks && 'stacks')}
      >
        <thead className="bg-canvas">
          <tr>{head}</tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function Th({ className, ...rest }: ComponentProps<'th'>): ReactNode {
  return (
    <th
      scope="col"
      className={clsx('h-8 px-3 text-xs font-medium whitespace-nowrap text-muted', className)}
      {...rest}
    />
  );
}

export function Tr({ className, ...rest }: ComponentProps<'tr'>): ReactNode {
  return <tr className={clsx('border-t hover:bg-canvas', className)} {...rest} />;
}

export function Td({ className, ...rest }: ComponentProps<'td'>): ReactNode {
  return <td className={clsx('h-9 px-3 py-1.5', className)} {...rest} />;
}
