import { Plus } from "lucide";
import { useMemo, useState } from "preact/hooks";
import { post, randomKey } from "../api/client";
import { catalogue } from "../app/catalogue";
import { addressOf, navigate, query } from "../app/router";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { setAddress, setInAddress } from "../puzzles/addresses";
import { Button, Link } from "../ui/Button";
import { FormDialog } from "../ui/FormDialog";
import { TextField } from "../ui/fields";
import { Row } from "../ui/Row";
import { useFetch } from "../ui/useFetch";
import { CardScreen } from "./Cards";
import { ClubScreen } from "./ClubScreen";
import { HomeworkList } from "./HomeworkList";
import { HomeworkScreen } from "./HomeworkScreen";
import { MemberScreen } from "./MemberScreen";
import { ReportScreen } from "./ReportScreen";

function NewClubDialog({ onClose }: { onClose(): void }) {
  const [name, setName] = useState("");
  const key = useMemo(randomKey, []);
  const create = async () => navigate(`/club/${(await post("clubs", { name, key })).id}`);
  return (
    <FormDialog title={t("club.new")} label={t("event.create")} submit={create} onClose={onClose}>
      <TextField label={t("event.name")} maxLength={100} value={name} onChange={setName} />
    </FormDialog>
  );
}

/** The person's clubs. With a set of puzzles in the address, it asks which is to have that as homework. */
function ClubsScreen() {
  useTitle(t("page.nav.clubs"));
  const [creating, setCreating] = useState(false);
  const set = setInAddress();
  const hasSet = set.positions.length > 0;
  const clubs = useFetch("clubs").answer?.clubs.filter(({ role }) => !hasSet || role === "coach");
  return (
    <main class="sheet people narrow">
      <h1>{t("page.nav.clubs")}</h1>
      <p class="lead">{t(hasSet ? "club.choose" : "club.lead")}</p>
      {Boolean(clubs?.length) && (
        <section class="box">
          <ul class="rows">
            {clubs?.map(({ id, name, role }) => (
              <Row
                key={id}
                name={name}
                note={t(`club.role.${role}`)}
                to={hasSet ? setAddress(`/club/${id}`, set) : `/club/${id}`}
              />
            ))}
          </ul>
        </section>
      )}
      {!catalogue.value.pupil && (
        <Button look="primary" icon={Plus} label={t("club.new")} onClick={() => setCreating(true)} />
      )}
      {creating && <NewClubDialog onClose={() => setCreating(false)} />}
    </main>
  );
}

function AccountNeeded({ id }: { id: string }) {
  useTitle(t("page.nav.clubs"));
  const invitation = query().get("invitation");
  return (
    <main class="sheet dead-end">
      <h1>{t("page.nav.clubs")}</h1>
      <p>{t(invitation ? "club.invited" : "club.account")}</p>
      <Link
        to={addressOf("/account", { next: invitation ? `/club/${id}#invitation=${invitation}` : "" })}
        class="button is-primary"
      >
        {t(invitation ? "page.continue" : "page.account.signIn")}
      </Link>
      {!invitation && <Link to="/card">{t("club.card.title")}</Link>}
    </main>
  );
}

export function ClubScreens({ section, id }: { section: string; id: string }) {
  if (section === "card") return <CardScreen />;
  if (!catalogue.value.account) return <AccountNeeded id={id} />;
  if (section === "homework") return id ? <HomeworkScreen id={id} /> : <HomeworkList />;
  if (section === "member") return <MemberScreen id={id} />;
  if (section === "report") return <ReportScreen id={id} />;
  return section === "club" ? <ClubScreen id={id} /> : <ClubsScreen />;
}
