'use client';

import clsx from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from './button';
import { submitOnShortcut } from './field';
import { focusPage } from './focus-page';
import { ErrorNotice } from './notice';
import { Prose } from './prose';

const WIDTHS = { sm: 'max-w-md', md: 'max-w-xl', lg: 'max-w-3xl', xl: 'max-w-5xl' };

interface ModalProps extends ComponentProps<typeof Radix.Content> {
  onClose: () => void;
  size?: keyof typeof WIDTHS;
}

/** The opener may have gone with the row that it was in, and the keyboard then goes on from the page's content. */
function focusAgain(opener: Element | null | undefined): void {
  if (opener instanceof HTMLElement && opener.isConnected && opener !== document.body) opener.focus();
  else if (document.activeElement === document.body) focusPage();
}

/** The bare floating box. It is open while it is mounted, and then hands the focus back to where it was. */
export function Modal({ onClose, size = 'md', children, ...rest }: ModalProps): ReactNode {
  const [opener] = useState(() => globalThis.document?.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 flex items-start justify-center bg-black/35 p-3 sm:py-[7vh] dark:bg-black/60">
          <Radix.Content
            className={clsx('floating flex max-h-full w-full min-w-0 flex-col outline-none', WIDTHS[size])}
            onCloseAutoFocus={() => focusAgain(opener)}
            {...rest}
          >
            {children}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

export interface Submit {
  label: string;
  onSubmit: () => void;
  /** It is being saved. */
  busy?: boolean;
  /** Its preview is not on screen yet, and nothing is saved unseen. */
  waiting?: boolean;
  /** The preview has nothing to weigh, so a press that came before it counts. */
  harmless?: boolean;
  refusal?: string | null;
  danger?: boolean;
}

export interface DialogProps {
  title: ReactNode;
  description?: ReactNode;
  onClose: () => void;
  size?: keyof typeof WIDTHS;
  /** Makes the dialog a form with Cancel and this button. A click outside then leaves what was typed alone. */
  submit?: Submit;
  /** Why the last try failed; shown above the buttons. */
  error?: Error | null;
  /** Further buttons, or the only ones when there is no `submit`. */
  footer?: ReactNode;
  children?: ReactNode;
}

/** Open while it is mounted, so its fields start afresh each time: `{dialog.isOpen && <Dialog ... />}`. */
export function Dialog({ title, description, onClose, size, submit, error, footer, children }: DialogProps): ReactNode {
  const [pressedEarly, setPressedEarly] = useState(false);
  return (
    <Modal
      onClose={onClose}
      size={size}
      onInteractOutside={(event) => submit && event.preventDefault()}
      onOpenAutoFocus={(event) => {
        // Left alone, the focus would land on the first button and open its tooltip.
        event.preventDefault();
        const box = event.target as HTMLElement;
        (box.querySelector<HTMLElement>('input:not([aria-hidden], [readonly]), textarea, select') ?? box).focus();
      }}
      {...(description ? {} : { 'aria-describedby': undefined })}
    >
      <form
        className="flex min-h-0 flex-col"
        onChange={() => setPressedEarly(false)}
        onClickCapture={() => setPressedEarly(false)}
        onKeyDownCapture={(event) => {
          // The Enter that opened the dialog may still be held down, and must not confirm it.
          if (event.key === 'Enter' && event.repeat && event.target instanceof HTMLInputElement) event.preventDefault();
        }}
        onKeyDown={submitOnShortcut}
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          submit?.onSubmit();
        }}
      >
        <div className="flex items-start gap-3 border-b px-5 py-3.5">
          <div className="min-w-0 flex-1 wrap-anywhere">
            <Radix.Title className="line-clamp-2 text-base font-semibold">
              <Prose>{title}</Prose>
            </Radix.Title>
            {description && (
              <Radix.Description className="mt-0.5 text-muted">
                <Prose>{description}</Prose>
              </Radix.Description>
            )}
          </div>
          <Button variant="ghost" size="sm" icon={X} aria-label="Close" onClick={onClose} />
        </div>
        {children && <div className="flex min-h-0 flex-col gap-4 overflow-y-auto px-5 py-4 *:shrink-0">{children}</div>}
        {error && <ErrorNotice error={error} className="mx-5 my-3" />}
        {(submit || footer) && (
          <div className={clsx('flex flex-wrap items-center justify-end gap-2 px-5 py-3', children && 'border-t')}>
            {footer}
            {submit && (
              <SubmitRow {...submit} pressedEarly={pressedEarly} onPress={setPressedEarly} onCancel={onClose} />
            )}
          </div>
        )}
      </form>
    </Modal>
  );
}

interface SubmitRowProps extends Submit {
  pressedEarly: boolean;
  onPress: (isEarly: boolean) => void;
  onCancel: () => void;
}

function SubmitRow(props: SubmitRowProps): ReactNode {
  const { label, busy, waiting = false, harmless, refusal, danger, pressedEarly, onPress, onCancel } = props;
  const button = useRef<HTMLButtonElement>(null);
  const goesOn = pressedEarly && !waiting && harmless && !refusal;
  useEffect(() => {
    if (goesOn) button.current?.click();
  }, [goesOn]);
  const next = waiting ? 'Waiting for the preview…' : `Look over the preview, then choose ${label}.`;
  return (
    <>
      <p aria-live="polite" className="min-w-0 flex-1 text-xs wrap-anywhere text-muted">
        {pressedEarly && !goesOn && (refusal ? 'Not saved.' : `Not saved yet. ${next}`)}
      </p>
      <Button onClick={onCancel}>Cancel</Button>
      <Button
        ref={button}
        type="submit"
        variant={danger ? 'danger' : 'primary'}
        busy={busy || waiting}
        refusal={refusal}
        onClickCapture={() => onPress(waiting && !busy)}
      >
        {label}
      </Button>
    </>
  );
}

interface ConfirmProps extends Omit<DialogProps, 'submit' | 'footer'>, Pick<Submit, 'busy' | 'waiting' | 'refusal'> {
  /** The verb on the button, such as "Revoke". */
  action: string;
  onConfirm: () => void;
}

/** Asks before something destructive. Its children say who loses what. */
export function Confirm({ action, onConfirm, busy, waiting, refusal, ...rest }: ConfirmProps): ReactNode {
  return <Dialog submit={{ label: action, onSubmit: onConfirm, busy, waiting, refusal, danger: true }} {...rest} />;
}
