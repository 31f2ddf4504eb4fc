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
  const footer = (
    <>
      {errorMessage}
      <Button look="primary" label={label} onClick={attempt(() => submit().then(onClose))} />
    </>
  );
  return (
    <Dialog title={title} footer={footer} onClose={onClose}>
      {children}
    </Dialog>
  );
}
