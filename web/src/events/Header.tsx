import { ArrowLeft } from "lucide";
import type { ComponentChildren } from "preact";
import { t } from "../app/texts";
import { Link } from "../ui/Button";
import { Icon } from "../ui/Icon";

export function Header({
  title,
  note,
  back,
  children,
}: {
  title: string;
  note: string;
  back: string;
  children?: ComponentChildren;
}) {
  return (
    <header>
      <Link to={back} class="button is-icon">
        <Icon shape={ArrowLeft} />
        <span class="spoken">{t("event.back")}</span>
      </Link>
      <div>
        <h1 dir="auto">{title}</h1>
        <small>{note}</small>
      </div>
      {children}
    </header>
  );
}
