import type { Command } from 'commander';
import { activityCommands } from './activity';
import { exportCommand } from './export';
import { findingsCommand } from './findings';
import { importCommand } from './import';
import { inviteCommand } from './invite';
import { questionCommands } from './questions';
import { serveCommand } from './serve';
import { sqlCommand } from './sql';
import { testCommand } from './test';
import { tokenCommand } from './token';
import { unlinkCommand } from './unlink';

/** In the order of `--help`. */
export const COMMANDS: ((program: Command) => void)[] = [
  serveCommand,
  importCommand,
  exportCommand,
  questionCommands,
  activityCommands,
  findingsCommand,
  sqlCommand,
  testCommand,
  tokenCommand,
  inviteCommand,
  unlinkCommand,
];
