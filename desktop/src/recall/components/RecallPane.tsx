import { useCallback, useRef } from "react";
import { Pane } from "../../kit/components/Pane";
import { useKept } from "../../kit/components/Root";
import { Notice } from "../../kit/components/states";
import { useMessages } from "../i18n";
import { useStatus } from "../useStatus";
import type { Entry } from "../wire";
import { Finder } from "./Finder";
import { ForgottenBar, useForgetting } from "./Forgetting";
import { type Opened, Reader } from "./Reader";

export const PANE_ID = "recall";

/** The list and the reader stand side by side, or in a narrow pane one over the other. */
export function RecallPane() {
  const t = useMessages();
  const { status, changes, refresh, noteChange } = useStatus();
  const [opened, setOpened] = useKept<Opened | undefined>("opened", undefined);
  const opener = useRef<Element>(null);
  const forgetting = useForgetting(noteChange);

  const open = useCallback(
    (entry: Entry, query: string) => {
      opener.current = document.activeElement;
      setOpened({ entry, query });
    },
    [setOpened],
  );

  function close() {
    setOpened(undefined);
    // The list can take the keyboard only once it shows again.
    requestAnimationFrame(() => (opener.current as HTMLElement | null)?.focus());
  }

  return (
    <Pane id={PANE_ID} label={t.name} onRefresh={refresh}>
      <div className="ssrc-recall" data-reading={opened ? "" : undefined}>
        <Finder
          status={status}
          changes={changes}
          forgetting={forgetting}
          opened={opened?.entry}
          onOpen={open}
        />
        {opened ? (
          <Reader
            key={opened.entry.key}
            opened={opened}
            changes={changes}
            forgetting={forgetting}
            onClose={close}
          />
        ) : (
          <div className="ssrc-reader ssrc-reader-idle">
            <Notice glyph="history" {...t.empty.reader} />
          </div>
        )}
      </div>
      <ForgottenBar forgetting={forgetting} />
    </Pane>
  );
}
