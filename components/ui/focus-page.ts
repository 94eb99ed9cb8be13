/** Sends the keyboard to what the page is about: past the frame, and in the catalog past the tree too. */
export function focusPage(): void {
  (document.getElementById('pane') ?? document.getElementById('main'))?.focus({ preventScroll: true });
}
