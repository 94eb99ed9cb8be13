import type { Command } from 'commander';
import { inviteCommand } from './invite';
import { serveCommand } from './serve';
import { tokenCommand } from './token';

/** In the order of `--help`. */
export const COMMANDS: ((program: Command) => void)[] = [serveCommand, tokenCommand, inviteCommand];
