/** A run of this many characters of a secret gives it away in part. */
const TELLING_RUN = 8;
/** A shorter secret, as on a test server, may also be a word in a name. */
const UNMISTAKABLE = 16;
const MAX_QUOTE = 300;

/** Every credential that was sent, so that none comes back out in what upstream says. */
export class Secrets {
  private readonly known = new Set<string>();

  add(secret: string): void {
    this.known.add(secret);
  }

  /** For a reply that is kept, such as a comment into which someone pasted the token. */
  strike(text: string): string {
    let struck = text;
    for (const secret of this.known) if (secret.length >= UNMISTAKABLE) struck = struck.replaceAll(secret, '[secret]');
    return struck;
  }

  /** Upstream's own words for a message, or nothing if they hold a secret, whole, cut short or encoded. */
  quote(words: string): string {
    const quoted = words.slice(0, MAX_QUOTE).replace(/[\p{Cc}\p{Surrogate}]+/gu, ' ');
    for (const secret of this.known) {
      for (let at = 0; at === 0 || at + TELLING_RUN <= secret.length; at++) {
        if (quoted.includes(secret.slice(at, at + TELLING_RUN))) return '';
      }
    }
    return quoted.replace(/[A-Za-z0-9+/%=]{32,}/g, '…');
  }
}
