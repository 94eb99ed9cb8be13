import { InvalidArgumentError, Option } from 'commander';

function withParam(written: string, earlier: Record<string, string> = {}): Record<string, string> {
  const equals = written.indexOf('=');
  if (equals < 1) throw new InvalidArgumentError('Write it as name=value.');
  return { ...earlier, [written.slice(0, equals)]: written.slice(equals + 1) };
}

export function paramOption(): Option {
  return new Option('--param <name=value>', "a value for a script's parameter; may be repeated").argParser(withParam);
}
