import { useEffect, useId, useRef, useState } from "react";
import { openConversation } from "../../kit/actions";
import { useValue } from "../../kit/atoms";
import { IconButton } from "../../kit/components/controls";
import { useHost } from "../../kit/components/Root";
import { timeOf } from "../../kit/i18n/dates";
import { useApp, useLibrary } from "../app";
import { useMessages } from "../i18n";
import type { Summary } from "../records";

export function TurnRow({ turn }: { turn: Summary }) {
  const app = useApp();
  const host = useHost();
  const t = useMessages();
  const selected = useValue(useLibrary().selection)?.id === turn.id;
  const [confirming, setConfirming] = useState(false);
  const forgetButton = useRef<HTMLButtonElement>(null);
  const labelId = useId();
  const details = [t.pages(turn.total), ...(turn.cited ? [t.citedCount(turn.cited)] : [])];

  function cancel() {
    setConfirming(false);
    forgetButton.current?.focus();
  }

  return (
    <li className="ssrc-card ssrc-row">
      <button
        type="button"
        id={labelId}
        className="ssrc-title"
        dir="auto"
        aria-current={selected || undefined}
        data-stop
        onClick={() => app.show(turn)}
      >
        {turn.label || t.untitled}
      </button>
      <div className="ssrc-row-details">
        <span>{[...(turn.created ? [timeOf(turn.created, t)] : []), ...details].join(" · ")}</span>
        {turn.session_id && (
          <IconButton
            glyph="conversation"
            label={t.goToConversation}
            aria-describedby={labelId}
            onClick={() => openConversation(host, turn.session_id)}
          />
        )}
        <IconButton
          ref={forgetButton}
          glyph="trash"
          label={t.forget}
          aria-describedby={labelId}
          aria-expanded={confirming}
          onClick={() => setConfirming(!confirming)}
        />
      </div>
      {confirming && <ConfirmForget id={turn.id} onCancel={cancel} />}
    </li>
  );
}

function ConfirmForget({ id, onCancel }: { id: string; onCancel: () => void }) {
  const t = useMessages();
  const library = useLibrary();
  const [failed, setFailed] = useState(false);
  const cancelButton = useRef<HTMLButtonElement>(null);
  useEffect(() => cancelButton.current?.focus(), []);

  async function forget() {
    // This row is about to go, and the keyboard must have somewhere to be.
    const row = cancelButton.current?.closest("li");
    const neighbour = row?.nextElementSibling ?? row?.previousElementSibling;
    const refuge =
      neighbour?.querySelector<HTMLElement>("[data-stop]") ??
      row?.closest<HTMLElement>(".ssrc-pane");
    if (await library.forget(id)) setFailed(true);
    else refuge?.focus();
  }

  return (
    <div
      className="ssrc-confirm"
      role="alertdialog"
      aria-label={t.forgetQuestion}
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        event.stopPropagation();
        onCancel();
      }}
    >
      <p aria-live="polite">{failed ? t.forgetFailed : t.forgetQuestion}</p>
      <button ref={cancelButton} type="button" className="ssrc-button" onClick={onCancel}>
        {t.cancel}
      </button>
      <button type="button" className="ssrc-button ssrc-danger" onClick={forget}>
        {t.forget}
      </button>
    </div>
  );
}
