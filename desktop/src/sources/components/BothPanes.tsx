import { useEffect } from "react";
import { Switch } from "../../kit/components/controls";
import { useHost, useKept } from "../../kit/components/Root";
import type { PaneId } from "../app";
import { useMessages } from "../i18n";
import { SearchesPane } from "./SearchesPane";
import { SourcesPane } from "./SourcesPane";

/** The dashboard's tab: Searches beside Sources, or in a narrow window one of them. */
export function BothPanes() {
  const t = useMessages();
  const { request } = useHost().focus;
  const [front, setFront] = useKept<PaneId>("front pane", "recent");
  useEffect(() => request.listen((id) => id && setFront(id as PaneId)), [request, setFront]);
  const options = { recent: t.panes.recent, sources: t.panes.sources };
  return (
    <div className="ssrc-both" data-front={front}>
      <div className="ssrc ssrc-choice" lang={t.tag}>
        <Switch label={t.name} value={front} options={options} onChange={setFront} />
      </div>
      <SearchesPane />
      <SourcesPane />
    </div>
  );
}
