// Forgetting asks no question first, since it can be undone.
import { useEffect, useMemo, useRef, useState } from "react";
import { IconButton } from "../../kit/components/controls";
import { useHost, useProfile } from "../../kit/components/Root";
import { Commands, useHermesCommand } from "../../kit/components/states";
import { PLUGIN_ID } from "../../kit/identity";
import * as backend from "../backend";
import { useMessages } from "../i18n";
import type { Entry, Ref } from "../wire";

interface Target {
  ref: Ref;
  entry: Entry;
  keptIn?: string[];
}

export type Forgetting = ReturnType<typeof useForgetting>;

export function useForgetting(noteChange: (isRemoval: boolean) => void) {
  const [host, profile, t] = [useHost(), useProfile(), useMessages()];
  const [forgotten, setForgotten] = useState<Target[]>([]);
  const [waiting, setWaiting] = useState<Ref[]>([]);

  // The same object while nothing changes, since every row of a list is given it.
  return useMemo(() => {
    async function send(target: Target, undo: boolean) {
      if (waiting.includes(target.ref)) return;
      setWaiting((refs) => [...refs, target.ref]);
      const { value: keptIn, problem } = await backend.forget(profile, target.ref, undo);
      setWaiting((refs) => refs.filter((ref) => ref !== target.ref));
      // Without an answer it may have been done all the same, so the list is asked for again.
      noteChange(true);
      if (problem && problem !== "gone") return host.notify(t.forgetFailed, "warning");
      const others = (all: Target[]) => all.filter(({ ref }) => ref !== target.ref);
      setForgotten((all) =>
        undo || problem ? others(all) : [...others(all), { ...target, keptIn }],
      );
    }

    const last = forgotten.at(-1);
    return {
      /** Undo goes back through them, one at a time. */
      last,
      isWaitingFor: (ref: Ref) => waiting.includes(ref),
      /** `ref` is the entry's own, or its conversation's. */
      forget: (ref: Ref, entry: Entry) => send({ ref, entry }, false),
      undo: () => last && send(last, true),
      dismiss: () => setForgotten([]),
    };
  }, [host, profile, t, noteChange, forgotten, waiting]);
}

export function ForgetButton(props: { target: Ref; entry: Entry; forgetting: Forgetting }) {
  const t = useMessages();
  const { target, entry, forgetting } = props;
  return (
    <IconButton
      glyph="trash"
      label={target === entry.conversation ? t.forgetConversation : t.forgetMessage}
      aria-disabled={forgetting.isWaitingFor(target)}
      onClick={() => forgetting.forget(target, entry)}
    />
  );
}

export function ForgottenBar({ forgetting }: { forgetting: Forgetting }) {
  const t = useMessages();
  const hermes = useHermesCommand();
  const undo = useRef<HTMLButtonElement>(null);
  const { last } = forgetting;
  // The button that had the keyboard has gone with its row.
  useEffect(() => last && undo.current?.focus(), [last]);
  if (!last) return null;

  const { conversation, isImported } = last.entry;
  const deletion = isImported ? `${PLUGIN_ID} import --remove --session` : "sessions delete";
  const commands = last.keptIn?.map((name) => hermes(`${deletion} ${name}`)) ?? [];
  return (
    <div className="ssrc-forgotten">
      <p role="status">
        <strong>{last.ref === conversation ? t.forgotConversation : t.forgotMessage}</strong>{" "}
        {isImported ? t.stillImported : t.stillInHermes}
      </p>
      <button ref={undo} type="button" className="ssrc-button" onClick={forgetting.undo}>
        {t.undo}
      </button>
      <IconButton glyph="close" label={t.dismiss} onClick={forgetting.dismiss} />
      {commands.length > 0 && (
        <details>
          <summary>{t.howToDelete}</summary>
          {t.deletesAll}
          <Commands lines={commands} />
        </details>
      )}
    </div>
  );
}
