import { KIT_STYLES } from "../../kit/styles";
import capsule from "./capsule.css";
import claims from "./claims.css";
import pages from "./pages.css";
import settings from "./settings.css";
import sites from "./sites.css";

export const STYLES = [KIT_STYLES, sites, capsule, pages, claims, settings].join("");
