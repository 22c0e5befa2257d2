import base from "./base.css";
import capsule from "./capsule.css";
import cards from "./cards.css";
import controls from "./controls.css";
import panes from "./panes.css";
import settings from "./settings.css";
import states from "./states.css";

export const STYLES = [base, controls, capsule, panes, cards, states, settings].join("");
