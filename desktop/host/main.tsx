// A stand-in for Hermes Desktop: the plugin contract, real React, and a window to see them in.
import "./host.css";
import { createRoot } from "react-dom/client";
import * as loader from "./loader";
import * as state from "./state";
import { Window } from "./Window";

const page = document.documentElement;
state.theme.subscribe((theme) => page.classList.toggle("dark", theme === "dark"));
state.locale.subscribe((locale) => {
  page.lang = locale;
  page.dir = locale === "ar" ? "rtl" : "ltr";
});

const icons = state.options.get("icons");
const ICON_SLOT = "hermes.plugin.search-sources.iconMode";
if (icons && !localStorage.getItem(ICON_SLOT))
  localStorage.setItem(ICON_SLOT, JSON.stringify(icons));

const chat = await (await fetch("/chat.json")).json();
state.session.set(chat.session);
state.messages.set(chat.messages);

createRoot(document.getElementById("root") as HTMLElement).render(<Window />);
await loader.reload();
Object.assign(globalThis, { standIn: { ...state, ...loader } });
