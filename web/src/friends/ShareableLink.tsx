import { Share2 } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { t } from "../app/texts";
import { Button } from "../ui/Button";
import { Copyable } from "../ui/Copyable";

export function QrCode({ text }: { text: string }) {
  const [rows, setRows] = useState<boolean[][]>([]);
  useEffect(() => {
    // Few visits need the encoder. Without it, the link can still be copied.
    import("uqr").then(
      ({ encode }) => setRows(encode(text, { border: 4, ecc: "M" }).data),
      () => {},
    );
  }, [text]);
  const size = Math.max(rows.length, 1);
  const squares = rows.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("host.friend.qr")}>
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
      {"share" in navigator && <Button icon={Share2} label={t("host.friend.send")} onClick={share} />}
    </div>
  );
}
