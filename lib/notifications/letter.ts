import type { Message } from './notify';

/** A message on its way out. */
export interface Letter extends Omit<Message, 'path'> {
  /** The same at every try, so that a receiver can tell a repeat. */
  id: string;
  link: string;
}

export function letterOf(id: string, { path, title, ...rest }: Message, url: string): Letter {
  return { ...rest, id: `msg_${id}`, title: title.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' '), link: url + path };
}
