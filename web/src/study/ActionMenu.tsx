import { t } from "../app/texts";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import type { Tile } from "../ui/Tiles";

/** The actions that are not in view, as a list that any choice closes. */
export function ActionMenu({ actions, onClose }: { actions: Tile[]; onClose(): void }) {
  const choose = (act: () => void) => () => {
    onClose();
    act();
  };
  return (
    <Dialog title={t("page.moreActions")} onClose={onClose}>
      <div class="action-menu">
        {actions.map(({ label, icon, disabled, act }) => (
          <Button key={label} look="quiet" icon={icon} label={t(label)} disabled={disabled} onClick={choose(act)} />
        ))}
      </div>
    </Dialog>
  );
}
