import { useLanguage } from "../../kit/components/Root";
import { en } from "./en";
import { zh } from "./zh";
import { zhHant } from "./zh-hant";

export const MESSAGES = { en, zh, "zh-hant": zhHant };
export const useMessages = () => MESSAGES[useLanguage()];
