import type { Command } from 'commander';
import { activityCommands } from './activity';
import { auditCommands } from './audit';
import { backupCommands } from './backup';
import { confirmAddressCommand } from './confirm-address';
import { driftCommand } from './drift';
import { exportCommand } from './export';
import { findingsCommand } from './findings';
import { importCommand } from './import';
import { inviteCommand } from './invite';
import { outboxCommand } from './outbox';
import { questionCommands } from './questions';
import { recoverCommand } from './recover';
import { serveCommand } from './serve';
import { sqlCommand } from './sql';
import { syncCommand } from './sync';
import { testCommand } from './test';
import { tokenCommand } from './token';
import { unlinkCommand } from './unlink';

/** In the order of `--help`. */
export const COMMANDS: ((program: Command) => void)[] = [
  serveCommand,
  importCommand,
  exportCommand,
  syncCommand,
  driftCommand,
  outboxCommand,
  questionCommands,
  activityCommands,
  findingsCommand,
  sqlCommand,
  testCommand,
  tokenCommand,
  inviteCommand,
  unlinkCommand,
  confirmAddressCommand,
  recoverCommand,
  auditCommands,
  backupCommands,
];
