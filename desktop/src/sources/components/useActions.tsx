import { useEffect, useRef, useState } from "react";
import { openConversation } from "../../kit/actions";
import { IconButton } from "../../kit/components/controls";
import { useHost } from "../../kit/components/Root";
import { useLibrary } from "../app";
import type { Subject } from "../backend";
import { useMessages } from "../i18n";
import type { Summary } from "../records";

/** Go to the conversation, and Forget. `row` is for a list: its turn, and the id of its title. */
export function useActions(
  subject: Subject,
  session: string,
  row?: { turn: Summary; labelId: string },
) {
  const host = useHost();
  const t = useMessages();
  const { selection } = useLibrary();
  const [confirming, setConfirming] = useState(false);
  const forgetButton = useRef<HTMLButtonElement>(null);

  function go() {
    if (row) selection.set(row.turn);
    openConversation(host, session);
  }

  function cancel() {
    setConfirming(false);
    forgetButton.current?.focus();
  }

  return {
    buttons: (
      <>
        {session && (row || session !== host.conversation?.get()) && (
          <IconButton
            glyph="conversation"
            label={t.goToConversation}
            aria-describedby={row?.labelId}
            onClick={go}
          />
        )}
        <IconButton
          ref={forgetButton}
          glyph="trash"
          label={t.forget}
          aria-describedby={row?.labelId}
          aria-expanded={confirming}
          onClick={() => setConfirming(!confirming)}
        />
      </>
    ),
    confirmation: confirming && <ConfirmForget subject={subject} onCancel={cancel} />,
  };
}

function ConfirmForget({ subject, onCancel }: { subject: Subject; onCancel: () => void }) {
  const t = useMessages();
  const library = useLibrary();
  const [stage, setStage] = useState<"asking" | "waiting" | "sent" | "failed">("asking");
  const cancelButton = useRef<HTMLButtonElement>(null);
  useEffect(() => cancelButton.current?.focus(), []);
  const busy = stage === "waiting" || stage === "sent";
  const question = subject.record ? t.forgetQuestion : t.forgetConversationQuestion;

  async function forget() {
    if (busy) return;
    setStage("waiting");
    // A deletion cannot be called back, so it is sent only once the backend is answering.
    // Until then Cancel works; from then on it is not offered.
    const { problem } = await library.backend.health();
    if (!cancelButton.current) return;
    if (problem) return setStage("failed");
    setStage("sent");
    // This row is about to go, and the keyboard must have somewhere to be.
    const row = cancelButton.current.closest("li");
    const neighbour = row?.nextElementSibling ?? row?.previousElementSibling;
    if (await library.forget(subject)) return setStage("failed");
    const focused = document.activeElement;
    if (row?.contains(focused) || focused?.matches("body, .ssrc-pane")) {
      neighbour?.querySelector<HTMLElement>("[data-stop]")?.focus();
    }
  }

  return (
    <div
      className="ssrc-confirm"
      role="alertdialog"
      aria-label={question}
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        event.stopPropagation();
        if (stage !== "sent") onCancel();
      }}
    >
      <p aria-live="polite">
        {busy ? t.forgetting : stage === "failed" ? t.forgetFailed : question}
      </p>
      <button
        ref={cancelButton}
        type="button"
        className="ssrc-button"
        disabled={stage === "sent"}
        onClick={onCancel}
      >
        {t.cancel}
      </button>
      <button
        type="button"
        className="ssrc-button ssrc-danger"
        aria-disabled={busy}
        onClick={forget}
      >
        {t.forget}
      </button>
    </div>
  );
}
