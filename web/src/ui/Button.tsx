import type { IconNode } from "lucide";
import type { ComponentChildren } from "preact";
import { hrefOf, navigate, path } from "../app/router";
import { Icon } from "./Icon";

interface Props {
  label: string;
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

export function Button({ label, icon, look = "plain", disabled, autofocus, repeats, pressed, onClick }: Props) {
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
      {!bare && <span>{label}</span>}
    </button>
  );
}

/** A link to another screen. It is marked as current while `section` is the first part of the path. */
export function Link(props: { to: string; section?: string; class?: string; children: ComponentChildren }) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(props.to);
  };
  const current = props.section !== undefined && path.value.split("/")[1] === props.section;
  return (
    <a href={hrefOf(props.to)} class={props.class} aria-current={current ? "page" : undefined} onClick={follow}>
      {props.children}
    </a>
  );
}
