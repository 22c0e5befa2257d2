import type { ReactNode } from "react";
import { useValue } from "../../kit/atoms";
import { Pane } from "../../kit/components/Pane";
import { VersionBanner } from "../../kit/components/states";
import { type PaneId, useApp, useLibrary } from "../app";
import { useMessages } from "../i18n";
import { FoldedSettings } from "./Settings";
import { SetAsideBanner } from "./states";

/** What both panes have around their content. */
export function Frame({ id, children }: { id: PaneId; children: ReactNode }) {
  const { heartbeat, hasSettingsPage } = useApp();
  return (
    <Pane id={id} label={useMessages().panes[id]} onRefresh={useLibrary().poll}>
      <VersionBanner backend={useValue(heartbeat.status)?.value} />
      <SetAsideBanner />
      {children}
      {!hasSettingsPage && <FoldedSettings />}
    </Pane>
  );
}
