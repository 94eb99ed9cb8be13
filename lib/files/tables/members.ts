import { impliedKind } from '@/lib/commands/principals';
import { isEmpty, principalIn, type TableKind } from './table-kind';

export const MEMBERS: TableKind = {
  title: 'group members',
  columns: [
    ['group', 'group_name'],
    ['member', 'member_name'],
  ],
  factsOf: ([group = '', member = ''], { file, line }) => [
    {
      type: 'member',
      file,
      line,
      group: principalIn(group, 'group'),
      member: isEmpty(member) ? null : principalIn(member, 'member'),
    },
  ],
  looksLikeRow: ([, member = '']) => impliedKind(member) !== 'GROUP',
};
