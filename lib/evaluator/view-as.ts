import { fail } from './errors';
import { requirePrincipal } from './names';
import { Viewer } from './viewer';

/** Someone else's view, for reads alone. It is for the metastore admin, from whom it therefore hides nothing. */
export function viewAs({ context, subject }: Viewer, name: string): Viewer {
  if (!subject.isMetastoreAdmin)
    fail('PERMISSION_DENIED', 'Only the metastore admin may view the console as someone else.');
  const other = requirePrincipal(context.state, name);
  if (other.kind === 'GROUP') fail('INVALID', `'${other.name}' is a group. View as one of its members.`);
  if (!other.active) fail('INVALID', `${other.name} is deactivated, and sees nothing.`);
  return new Viewer(context, { ...other, accountAdmin: other.accountAdmin && subject.isAccountAdmin });
}
