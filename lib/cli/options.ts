import { Option } from 'commander';

export function jsonOption(): Option {
  return new Option('--json', 'print the result as JSON');
}

export function workspaceOption(): Option {
  return new Option('--workspace <name>', 'the workspace to work from');
}

export function asOption(): Option {
  return new Option('--as <principal>', 'act as this principal and not as the first admin');
}
