import type { ObjectRef } from '@/lib/evaluator/names';
import { sqlSpelling } from '@/lib/evaluator/privileges';
import { isoTime } from '@/lib/iso-time';
import { Name } from '../lexer';
import { wholeName } from '../literals';
import { change, type Statement } from '../statements';
import { action, after, at, choose, flag, listOf, refuse, repeat, rule, token, words } from './rules';
import { defined, isName, isText, label, objectName, securable, simpleName, text, tokensUntil } from './terms';

/** Any words will do: whether they are a privilege, and one that applies, is the evaluator's to say. */
const privilege = rule('privilege', (): string => {
  const tokens = [token(Name)];
  repeat(
    'words',
    () => isName() && !at('ON') && !at('TO') && !at('FROM'),
    () => tokens.push(token(Name)),
  );
  const spelled = action(() => sqlSpelling(tokens.map(wholeName).join(' ')));
  return spelled === 'ALL' ? 'ALL PRIVILEGES' : spelled;
});

export const question = rule('question', (): { privilege: string; object: ObjectRef } => {
  const asked = privilege();
  words('ON');
  return { privilege: asked, object: securable() };
});

const legacySecurable = (): ObjectRef => {
  refuse(
    'NOT_APPLICABLE',
    'ANY FILE and ANONYMOUS FUNCTION belong to the legacy table ACLs. Grant READ FILES on an external location, or EXECUTE on a function.',
  );
  return { kind: 'TABLE', name: '' };
};

const grantTarget = rule('grantTarget', (): ObjectRef => {
  return choose({
    'GOVERNED TAG': () => ({ kind: 'GOVERNED TAG', name: label() }),
    'ANY FILE': legacySecurable,
    'ANONYMOUS FUNCTION': legacySecurable,
    '': securable,
  });
});

const grantee = rule('grantee', (): { grantee: string; recipient?: true } => {
  const namesRecipient = (): boolean => isName(1) && !(at('UNTIL', 1) && isText(2)) && !at('WITH GRANT', 1);
  return choose(
    { RECIPIENT: () => ({ grantee: objectName(), recipient: true }), '': () => ({ grantee: simpleName() }) },
    namesRecipient,
  );
});

function endTime(): number {
  const written = text();
  return action(() => {
    const { data = NaN, error } = isoTime.safeParse(written);
    if (error)
      refuse('INVALID', "UNTIL takes an ISO 8601 date, or a time with its zone, such as '2030-01-31T17:00:00Z'.");
    return data;
  });
}

function refuseGrantOption(): void {
  refuse('NOT_APPLICABLE', 'Unity Catalog has no grant option. To let someone grant on an object, GRANT MANAGE on it.');
}

function grantOrRevoke(type: 'grant' | 'revoke'): Statement {
  const privileges = listOf(privilege);
  words('ON');
  const object = grantTarget();
  words(type === 'grant' ? 'TO' : 'FROM');
  const to = grantee();
  const until = type === 'grant' ? after('UNTIL', endTime) : undefined;
  if (type === 'grant') after('WITH GRANT OPTION', refuseGrantOption);
  return action(() => {
    if (object.kind !== 'GOVERNED TAG') return change(defined({ type, object, privileges, ...to, until }));
    if (privileges.some((name) => name !== 'ASSIGN') || to.recipient || until !== undefined) {
      refuse('NOT_APPLICABLE', 'A governed tag takes only ASSIGN, for a principal and without an end.');
    }
    return change({ type: 'setTagAssigner', key: object.name, principal: to.grantee, present: type === 'grant' });
  });
}

export const grant = rule('grant', (): Statement => grantOrRevoke('grant'));

export const revoke = rule('revoke', (): Statement => {
  if (flag('GRANT OPTION FOR')) refuseGrantOption();
  return grantOrRevoke('revoke');
});

export const deny = rule('deny', (): Statement => {
  tokensUntil(() => false);
  return {
    type: 'refused',
    code: 'NOT_APPLICABLE',
    message: 'Unity Catalog has no DENY. REVOKE the privilege where it was granted, or grant it on fewer objects.',
  };
});
