import base from "./base.css";
import cards from "./cards.css";
import controls from "./controls.css";
import panes from "./panes.css";
import states from "./states.css";

export const KIT_STYLES = [base, controls, panes, cards, states].join("");
