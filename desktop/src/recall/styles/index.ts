import { KIT_STYLES } from "../../kit/styles";
import entries from "./entries.css";
import finder from "./finder.css";
import reader from "./reader.css";
import timeline from "./timeline.css";

export const STYLES = [KIT_STYLES, finder, timeline, entries, reader].join("");
