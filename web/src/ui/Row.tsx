import type { ComponentChildren } from "preact";
import { Link } from "./Button";

/** An item of a list with the class "rows". Its name is a link if it leads anywhere. */
export const Row = (props: { name: string; note: string; to?: string; children?: ComponentChildren }) => (
  <li>
    <span>
      {props.to ? (
        <Link to={props.to}>
          <bdi>{props.name}</bdi>
        </Link>
      ) : (
        <bdi>{props.name}</bdi>
      )}{" "}
      <small>{props.note}</small>
    </span>
    {props.children}
  </li>
);
