import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { sentenceCase } from '@/components/ui/format';
import { Table, Td, Th, Tr } from '@/components/ui/table';

/** Objects or principals, each with a link to the reason that it is listed. */
export function WhyTable(props: { label: string; subject: string; children: ReactNode }): ReactNode {
  const head = (
    <>
      <Th>{props.subject}</Th>
      <Th className="w-1/4">Kind</Th>
      <Th className="w-20">
        <span className="sr-only">Reason</span>
      </Th>
    </>
  );
  return (
    <Table fixed label={props.label} head={head}>
      {props.children}
    </Table>
  );
}

export function WhyRow(props: { kind: string; name: string; href: string; children: ReactNode }): ReactNode {
  const { kind, name, href, children } = props;
  return (
    <Tr>
      <Td className="py-0">{children}</Td>
      <Td className="text-muted">{sentenceCase(kind)}</Td>
      <Td className="py-0! text-right">
        <ButtonLink size="sm" variant="ghost" aria-label={`Why ${name}`} href={href}>
          Why
        </ButtonLink>
      </Td>
    </Tr>
  );
}
