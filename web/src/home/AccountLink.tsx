import { CircleUser } from "lucide";
import { catalogue, ownName } from "../app/catalogue";
import { t } from "../app/texts";
import { Link } from "../ui/Button";
import { Icon } from "../ui/Icon";

/** Only a host has accounts. */
export const AccountLink = () =>
  catalogue.value.role === "visitor" ? (
    <Link to="/account" class="button is-quiet account-link">
      <Icon shape={CircleUser} />
      <bdi>{ownName() ?? t("page.account.signIn")}</bdi>
    </Link>
  ) : null;
