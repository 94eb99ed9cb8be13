import type { LogFn } from 'pino';

export type Log = Record<'error' | 'warn' | 'info', LogFn>;

/** Next loads its own copies of this module, and only `globalThis` is shared with them. */
const shared = globalThis as { grantlineLog?: Log };

export function shareLog(opened: Log): void {
  shared.grantlineLog = opened;
}

function at(level: keyof Log): LogFn {
  return (...entry: Parameters<LogFn>) => {
    if (shared.grantlineLog) shared.grantlineLog[level](...entry);
    else if (level !== 'info') console.error(...entry);
  };
}

/** The server's log; an error goes in the field `err`. Outside a server, warnings and errors are plainly printed. */
export const log: Log = { error: at('error'), warn: at('warn'), info: at('info') };
