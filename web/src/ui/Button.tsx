import type { IconNode } from "lucide";
import type { ComponentChildren } from "preact";
import { hrefOf, navigate } from "../app/router";
import { Icon } from "./Icon";

interface Props {
  label: string;
  /** Smaller words under the label, which tell it from a button like it. */
  note?: string;
  icon?: IconNode;
  /** "icon" shows the icon alone; "tile" puts a small label under it. */
  look?: "primary" | "plain" | "quiet" | "icon" | "tile" | "danger";
  /** A disabled button keeps the focus, so that the keyboard does not lose its place. */
  disabled?: boolean;
  autofocus?: boolean;
  /** Every click of a double click counts, as on a button that steps through moves. */
  repeats?: boolean;
  /** The state of a button that turns something on and off. */
  pressed?: boolean;
  onClick(): void;
}

export function Button({ label, note, icon, look = "plain", disabled, autofocus, repeats, pressed, onClick }: Props) {
  const bare = look === "icon";
  return (
    <button
      type="button"
      class={`button is-${look}`}
      aria-label={bare ? label : undefined}
      title={bare ? label : undefined}
      aria-disabled={disabled}
      aria-pressed={pressed}
      data-repeats={repeats}
      data-autofocus={autofocus}
      onClick={() => disabled || onClick()}
    >
      {icon && <Icon shape={icon} />}
      {!bare && (
        <span>
          {label}
          {note && <small> {note}</small>}
        </span>
      )}
    </button>
  );
}

/** A link to another screen. */
export function Link(props: { to: string; current?: boolean; class?: string; children: ComponentChildren }) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(props.to);
  };
  return (
    <a href={hrefOf(props.to)} class={props.class} aria-current={props.current ? "page" : undefined} onClick={follow}>
      {props.children}
    </a>
  );
}
