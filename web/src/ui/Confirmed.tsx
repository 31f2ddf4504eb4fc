import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Key, t } from "../app/texts";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { useAttempt } from "./useAttempt";

interface Props {
  label: Key;
  note: Key;
  act(): Promise<unknown>;
  children?: ComponentChildren;
}

export function ConfirmDialog({ label, note, act, children, onClose }: Props & { onClose(): void }) {
  const [errorMessage, attempt] = useAttempt();
  const footer = (
    <>
      {errorMessage}
      <Button look="danger" label={t(label)} onClick={attempt(() => act().then(onClose))} />
    </>
  );
  return (
    <Dialog title={t(label)} footer={footer} onClose={onClose}>
      <p>{t(note)}</p>
      {children}
    </Dialog>
  );
}

/** A button that asks before it acts. */
export function Confirmed(props: Props) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button label={t(props.label)} onClick={() => setAsking(true)} />
      {asking && <ConfirmDialog {...props} onClose={() => setAsking(false)} />}
    </>
  );
}
