import { Share2 } from "lucide";
import { encode } from "uqr";
import { t } from "../app/texts";
import { Button } from "../ui/Button";
import { Copyable } from "../ui/Copyable";

function QrCode({ text }: { text: string }) {
  const { size, data } = encode(text, { border: 4, ecc: "M" });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("page.friend.qr")}>
      <path d={squares.join("")} />
    </svg>
  );
}

/** A link to share by QR code, clipboard or another app. */
export function ShareableLink({ label, link }: { label: string; link: string }) {
  // The promise rejects if the person closes the system's share dialog.
  const share = () => navigator.share({ url: link }).catch(() => {});
  return (
    <div class="passable">
      <QrCode text={link} />
      <Copyable label={label} text={link} />
      {"share" in navigator && <Button icon={Share2} label={t("page.friend.send")} onClick={share} />}
    </div>
  );
}
