import type { ComponentChildren } from "preact";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { useAttempt } from "./useAttempt";

interface Props {
  title: string;
  label: string;
  /** The dialog closes once this has succeeded, and otherwise shows why it has not. */
  submit(): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}

export function FormDialog({ title, label, submit, onClose, children }: Props) {
  const [errorMessage, attempt] = useAttempt();
  const send = attempt(() => submit().then(onClose));
  const footer = (
    <>
      {errorMessage}
      <Button look="primary" label={label} onClick={send} />
    </>
  );
  return (
    <Dialog title={title} footer={footer} onEnter={send} onClose={onClose}>
      {children}
    </Dialog>
  );
}
