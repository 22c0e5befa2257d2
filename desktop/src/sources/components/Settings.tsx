import { useId } from "react";
import { useValue } from "../../kit/atoms";
import { Glyph } from "../../kit/components/Glyph";
import { useApp } from "../app";
import { useMessages } from "../i18n";
import { ICON_MODES } from "../icons";

export function IconSettings() {
  const { icons } = useApp();
  const t = useMessages();
  const chosen = useValue(icons.mode);
  const group = useId();
  return (
    <fieldset className="ssrc ssrc-settings" lang={t.tag} dir="ltr">
      <legend>{t.siteIcons}</legend>
      {ICON_MODES.map((mode) => (
        <label key={mode}>
          <input
            type="radio"
            name={group}
            checked={mode === chosen}
            aria-label={t.iconModes[mode].name}
            aria-describedby={group + mode}
            onChange={() => icons.choose(mode)}
          />
          <strong>{t.iconModes[mode].name}</strong>
          <span id={group + mode}>{t.iconModes[mode].contacts}</span>
        </label>
      ))}
      <p>{t.privateHosts}</p>
    </fieldset>
  );
}

/** For the foot of a pane, on a Desktop that has no settings pages for plugins. */
export function FoldedSettings() {
  const t = useMessages();
  const chosen = useValue(useApp().icons.mode);
  return (
    <details className="ssrc-folded">
      <summary>
        <Glyph name="next" />
        {t.siteIcons} · {t.iconModes[chosen].name}
      </summary>
      <IconSettings />
    </details>
  );
}
