/** The server sends this in place of a mask or row filter whose function the viewer may not know of. */
export function isWithheld(call: string): boolean {
  return call === '(set)';
}
