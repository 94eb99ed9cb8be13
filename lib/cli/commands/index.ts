import type { Command } from 'commander';
import { inviteCommand } from './invite';
import { questionCommands } from './questions';
import { serveCommand } from './serve';
import { tokenCommand } from './token';

/** In the order of `--help`. */
export const COMMANDS: ((program: Command) => void)[] = [serveCommand, questionCommands, tokenCommand, inviteCommand];
