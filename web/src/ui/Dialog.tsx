import { X } from "lucide";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../app/texts";
import { Button } from "./Button";

interface Props {
  title: string;
  wide?: boolean;
  /** Stays in view under the part that scrolls. */
  footer?: ComponentChildren;
  children: ComponentChildren;
  /** Called for Enter in a one-line field. */
  onEnter?(): void;
  onClose(): void;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, wide, footer, children, onEnter, onClose }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-autofocus=true]")?.focus();
    // Closing, unlike removing, gives the focus back.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={heading}
      onKeyDown={({ key, isComposing, target }) =>
        key === "Enter" && !isComposing && (target as Element).matches("input[type=text]") && onEnter?.()
      }
      onCancel={(event) => event.target === element.current && onClose()}
      // This event comes late. By then a dialog that was removed may have been followed by another.
      onClose={(event) => event.currentTarget.isConnected && onClose()}
      onMouseDown={(event) => event.target === element.current && event.detail < 2 && onClose()}
    >
      <div class="dialog-head">
        <h2 id={heading}>{title}</h2>
        <Button look="icon" icon={X} label={t("page.close")} onClick={onClose} />
      </div>
      <div class="dialog-body">{children}</div>
      {footer && <div class="dialog-foot">{footer}</div>}
    </dialog>
  );
}
